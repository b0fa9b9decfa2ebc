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

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
const FIELDS = 'select, textarea, input:not([type=submit], [type=button], [type=image])';

const elementsOf = (page: Document): Element[] => [...page.querySelectorAll('#root *')];
const nextTask = (): Promise<unknown> => new Promise((resolve) => setTimeout(resolve));

/** Does to a field of the board what was done to the still's. */
function copyField(from: Field, to: Field): void {
  if (/checkbox|radio/.test(from.type)) {
    if ((from as HTMLInputElement).checked !== (to as HTMLInputElement).checked) to.click();
  } else if (from.value !== to.value) {
    // Past React's own setter, after which it would see no change.
    Reflect.set(Object.getPrototypeOf(to), 'value', from.value, to);
    for (const type of ['input', 'change']) to.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

function copyClick({ clientX, clientY }: MouseEvent, to: Element): void {
  const init = { clientX, clientY, pointerId: 1, isPrimary: true, bubbles: true, cancelable: true };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
    to.dispatchEvent(new PointerEvent(type, init));
}

/** Notes what is done to the still. Gives a function that repeats it on the board, up to the first move. */
function keepInput(still: Document, box: HTMLElement): () => Promise<void> {
  const { state } = box.dataset;
  const shown = elementsOf(still);
  const kept = new Map<Element, (to: Element) => void>();
  still.addEventListener('submit', (event) => event.preventDefault());
  still.addEventListener('input', ({ target }) =>
    kept.set(target as Field, (to) => copyField(target as Field, to as Field)),
  );
  still.addEventListener('click', (event) => {
    const target = event.target as Element;
    if (target.closest(`label, ${FIELDS}`)) return;
    event.preventDefault();
    kept.delete(target);
    kept.set(target, (to) => copyClick(event, to));
  });
  return async () => {
    const board = box.querySelector('iframe')?.contentDocument;
    const drawn = board ? elementsOf(board) : [];
    for (const [target, repeat] of kept) {
      // Each gets its own task, so that the board has answered the one before.
      await nextTask();
      const to = drawn[shown.indexOf(target)];
      const isSame = to?.isConnected && to.tagName === target.tagName;
      if (!isSame || to.textContent !== target.textContent || box.dataset.state !== state) return;
      repeat(to);
    }
  };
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

  const repeatInput = keepInput(page, box);
  function remove(): void {
    fitter.stop();
    cover.remove();
    void repeatInput();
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
