/**
 * The script that is written into every prerendered page, and serves it until the site's own has
 * started. It shows the page in the reader's theme and language, and keeps their taps for later.
 * It can import nothing, so it reads storage/entries.ts's format by itself.
 */

const root = document.documentElement;

function stored(key: string): string | string[] | undefined {
  try {
    return JSON.parse(localStorage.getItem(`tavolo:${key}`)!).value;
  } catch {
    return undefined;
  }
}

/** A static page has a template for each other language, without the drawings that they share. */
function translate(): void {
  const templates = [...document.querySelectorAll<HTMLTemplateElement>('template[lang]')];
  const offered = [root.lang, ...templates.map(({ lang }) => lang)];
  const wanted = [stored('language'), ...navigator.languages.map((tag) => tag.split('-')[0])];
  const language = wanted.find((tag) => offered.includes(tag as string));
  const template = templates.find(({ lang }) => lang === language);
  if (!template) return;
  const drawings = document.querySelectorAll('svg');
  for (const [index, svg] of template.content.querySelectorAll('svg').entries()) {
    if (!svg.firstChild) svg.replaceWith(drawings[index]);
  }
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
  delete root.dataset.parsing;
}

interface Tap {
  element: HTMLElement;
  /** What it said then. */
  words: string | null;
  repeat(): void;
}

let taps: Tap[] = [];

/** A board reads where it was touched, so it gets the whole of the tap again. */
function repeatOn(board: HTMLElement, { clientX, clientY, pointerType }: PointerEvent): void {
  const target = document.elementFromPoint(clientX, clientY) ?? board;
  const init = {
    clientX,
    clientY,
    pointerType,
    pointerId: 1,
    isPrimary: true,
    bubbles: true,
    detail: 1,
  };
  for (const type of ['pointerdown', 'pointerup', 'click'])
    target.dispatchEvent(new PointerEvent(type, init));
}

/** A link needs no script, and nor does a field. */
function keepTap(event: PointerEvent): void {
  const target = event.target as Element;
  const control = target.closest<HTMLElement>('button, summary');
  const board = target.closest<HTMLElement>('.board-box, [role=application]');
  if (control) {
    event.preventDefault();
    control.dataset.tapped = '';
    taps = taps.filter(({ element }) => element !== control);
    taps.push({ element: control, words: control.textContent, repeat: () => control.click() });
  } else if (board) {
    taps.push({ element: board, words: board.textContent, repeat: () => repeatOn(board, event) });
  }
}

async function repeatTaps(): Promise<void> {
  removeEventListener('click', keepTap, true);
  delete root.dataset.seated;
  // The page may have turned out otherwise for this visitor, and use an element for something else.
  for (const tap of taps.filter(({ element, words }) => element.textContent === words)) {
    // Each gets its own task, so that the page has answered the one before.
    await new Promise((resolve) => setTimeout(resolve));
    if (tap.element.isConnected) tap.repeat();
  }
}

root.dataset.parsing = '';
root.dataset.theme = String(stored('theme') ?? 'system');
// A match or a club is rendered as a visitor sees it, which would mislead a player or a member.
const id = /^\/[mc]\/([\w-]+)/.exec(location.pathname)?.[1];
const held = JSON.stringify([stored('seats'), stored('clubs')]);
if (id && (held.includes(id) || location.hash.includes('key='))) root.dataset.seated = '';

document.addEventListener('readystatechange', reveal, { once: true });
addEventListener('click', keepTap, true);
addEventListener('tavolo:started', repeatTaps);
