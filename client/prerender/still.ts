/**
 * The script that shows an author's board in a prerendered page, until the board runs in its frame.
 * The still has a frame of its own, in a shadow root, where Preact leaves it alone.
 */
import { DRAWN, type Still } from '../author/frame/protocol';
import { FrameFitter, startsZoomed } from '../author/frame-fitter';

const FILLING = 'position:absolute;inset:0;width:100%;height:100%;border:0;transform-origin:0 0';

/** The frame has the site's security policy, which allows only styles that a script sets. */
function fill({ contentWindow }: HTMLIFrameElement, { html, css }: Still): Document {
  const { document: page, CSSStyleSheet } = contentWindow as typeof window;
  page.write(html);
  page.close();
  page.adoptedStyleSheets = [new CSSStyleSheet()];
  page.adoptedStyleSheets[0].replaceSync(css);
  for (const element of page.querySelectorAll<HTMLElement>('[data-style]'))
    element.style.cssText = element.dataset.style!;
  return page;
}

/** Gives the clicks on the still to the board, if that shows the same. */
async function repeat(clicks: MouseEvent[], still: string, board?: Document | null): Promise<void> {
  if (board?.getElementById('root')?.textContent !== still) return;
  for (const { clientX, clientY } of clicks) {
    // Each gets its own task, so that the board has answered the one before.
    await new Promise((resolve) => setTimeout(resolve));
    const click = new MouseEvent('click', { clientX, clientY, bubbles: true, cancelable: true });
    board.elementFromPoint(clientX, clientY)?.dispatchEvent(click);
  }
}

function show(box: HTMLElement): void {
  const [slot, cover, frame] = (['slot', 'div', 'iframe'] as const).map((tag) =>
    document.createElement(tag),
  ) as [HTMLSlotElement, HTMLElement, HTMLIFrameElement];
  cover.style.cssText = frame.style.cssText = FILLING;
  cover.append(frame);
  box.attachShadow({ mode: 'closed' }).append(slot, cover);
  const page = fill(frame, JSON.parse(box.dataset.still!));
  const fitter = new FrameFitter(frame, () => {});
  fitter.update(startsZoomed());

  const clicks: MouseEvent[] = [];
  page.addEventListener('click', (event) => {
    event.preventDefault();
    clicks.push(event);
  });
  function remove(): void {
    const text = page.getElementById('root')!.textContent;
    fitter.stop();
    cover.remove();
    void repeat(clicks.splice(0), text, box.querySelector('iframe')?.contentDocument);
  }
  box.addEventListener(DRAWN, remove, { once: true });
  // Preact may have used the element for something else.
  addEventListener('tavolo:started', () => box.matches('.author-frame') || remove());
}

document.addEventListener(
  'readystatechange',
  () => document.querySelectorAll<HTMLElement>('[data-still]').forEach(show),
  { once: true },
);
