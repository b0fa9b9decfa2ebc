/**
 * The script that is written into every prerendered page, and serves it until the site's own has
 * started. It shows the page in the reader's theme and language, and keeps their taps for later.
 * To stay small it imports nothing, and reads storage/entries.ts's format by itself.
 */

const root = document.documentElement;

function stored(key: string): string | string[] | undefined {
  try {
    return JSON.parse(localStorage.getItem(`tavolo:${key}`)!).value;
  } catch {
    return undefined;
  }
}

/** A static page has a template for each other language. */
function translate(): void {
  const templates = [...document.querySelectorAll<HTMLTemplateElement>('template[lang]')];
  const offered = [root.lang, ...templates.map(({ lang }) => lang)];
  const wanted = [stored('language'), ...navigator.languages.map((tag) => tag.split('-')[0])];
  const language = wanted.find((tag) => offered.includes(tag as string));
  const template = templates.find(({ lang }) => lang === language);
  if (!template) return;
  root.lang = template.lang;
  document.body.replaceChildren(template.content);
}

function reveal(): void {
  translate();
  // The security policy refuses a `style` attribute, but not a script that sets the same.
  for (const element of document.querySelectorAll<HTMLElement>('[data-style]')) {
    element.style.cssText = element.dataset.style!;
  }
  const name = stored('name');
  const field = document.querySelector<HTMLInputElement>('[autocomplete=nickname]');
  if (field && typeof name === 'string') field.defaultValue = name;
  // A player's board leaves room for its controls.
  if ('seated' in root.dataset)
    document.querySelector('[data-watching]')?.setAttribute('data-watching', 'false');
  delete root.dataset.parsing;
}

const CONTROLS = 'button, summary';
const BOARDS = '.board-box, .practice-board, [role=application]';

/** Gives what repeats a tap, unless the page has turned out otherwise for this visitor. */
type Tap = () => (() => void) | undefined;

const touches: Tap[] = [];
/** Only the last control counts. Nothing has answered the others, so its user has changed their mind. */
let click: Tap | undefined;

const nameOf = (element: Element): string =>
  element.getAttribute('aria-label') ?? element.textContent;

/** Returns a test that a board still shows the position. A label may gain an ending, as "can move". */
function notePosition(board: Element): () => boolean {
  const labels = (): string[] => [...board.querySelectorAll('[aria-label]')].map(nameOf);
  const [text, before] = [board.textContent, labels()];
  return () => {
    const now = labels();
    return board.textContent === text && before.every((label, at) => now[at]?.startsWith(label));
  };
}

function unmarkTapped(): void {
  document.querySelector('[data-tapped]')?.removeAttribute('data-tapped');
}

/** A control is found again by its name, since Preact may use its element for another. */
function keepClick(event: Event): void {
  const control = (event.target as Element).closest<HTMLElement>(CONTROLS);
  if (!control || control.closest(BOARDS)) return;
  event.preventDefault();
  unmarkTapped();
  control.dataset.tapped = '';
  const name = nameOf(control);
  const namesakes = (): HTMLElement[] =>
    [...document.querySelectorAll<HTMLElement>(CONTROLS)].filter((each) => nameOf(each) === name);
  const before = namesakes();
  click = () => {
    const now = namesakes();
    return now.length === before.length ? () => now[before.indexOf(control)].click() : undefined;
  };
}

/** In pixels. A finger that moves further has dragged. */
const TAP_REACH = 12;
let pressed: PointerEvent | undefined;
let lastTapped: EventTarget | null;

/** A board reads where it was touched, so it gets the whole of the tap again. */
function repeatAt({ clientX, clientY, pointerType }: PointerEvent): void {
  const init = { clientX, clientY, pointerType, pointerId: 1, isPrimary: true, bubbles: true };
  const target = document.elementFromPoint(clientX, clientY);
  for (const type of ['pointerdown', 'pointerup', 'click'])
    target?.dispatchEvent(new PointerEvent(type, { ...init, detail: 1 }));
}

/** A drag is kept as a tap at each end. That moves a piece, but plays no stroke that was aimed blind. */
function keepTouch(release: PointerEvent): void {
  const press = pressed;
  const board = press?.button === 0 && (press.target as Element).closest(BOARDS);
  if (!board) return;
  const isSamePosition = notePosition(board);
  const isDrag = Math.hypot(release.x - press.x, release.y - press.y) > TAP_REACH;
  const ends = isDrag ? [press, release] : [press];
  // A second touch would put down the piece that the first has picked up.
  if (press.target === lastTapped && isDrag) ends.shift();
  lastTapped = isDrag ? null : press.target;
  for (const end of ends) touches.push(() => (isSamePosition() ? () => repeatAt(end) : undefined));
}

const keeping = new AbortController();

function reportFailure({ target }: Event): void {
  if (!(target instanceof HTMLScriptElement)) return;
  keeping.abort();
  unmarkTapped();
  const notice = document.querySelector<HTMLElement>('.script-failed')!;
  notice.hidden = false;
  notice.querySelector('button')!.addEventListener('click', () => location.reload());
}

async function repeatTaps(): Promise<void> {
  keeping.abort();
  document.querySelector('.script-failed')?.remove();
  delete root.dataset.early;
  delete root.dataset.seated;
  for (const repeat of [...touches, click].map((tap) => tap?.())) {
    // Each gets its own task, so that the page has answered the one before.
    await new Promise((resolve) => setTimeout(resolve));
    repeat?.();
  }
}

root.dataset.parsing = root.dataset.early = '';
root.dataset.theme = String(stored('theme') ?? 'system');
// A page is rendered as a visitor sees it, which would mislead a player, a member or the holder of a key.
const id = /^\/[mc]\/([\w-]+)/.exec(location.pathname)?.[1];
const held = JSON.stringify([stored('seats'), stored('clubs')]);
if ((id && held.includes(id)) || location.hash.includes('key=')) root.dataset.seated = '';

document.addEventListener('readystatechange', reveal, { once: true });
// A link needs no script, and nor does a field.
const early = { capture: true, signal: keeping.signal };
addEventListener('click', keepClick, early);
addEventListener('pointerdown', (event) => (pressed = event), early);
addEventListener('pointerup', keepTouch, early);
addEventListener('error', reportFailure, early);
addEventListener('tavolo:started', repeatTaps);
