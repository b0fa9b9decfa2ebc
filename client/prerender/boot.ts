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
  /** The board that it is on, or else the element itself, and what that said then. */
  context: Element;
  words: string[];
  repeat(): void;
}

let taps: Tap[] = [];

/** Its text and its labels, which on a board say where the pieces are. */
function wordsOf(element: Element): string[] {
  const labelled = [...element.querySelectorAll('[aria-label]')];
  return [element.textContent, ...labelled.map((part) => part.getAttribute('aria-label')!)];
}

/** A label may have gained an ending, such as "can move". */
function isUnchanged({ context, words: [text, ...labels] }: Tap): boolean {
  const [textNow, ...now] = wordsOf(context);
  return textNow === text && labels.every((label, index) => now[index]?.startsWith(label));
}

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
  const board = target.closest<HTMLElement>('.board-box, .practice-board, [role=application]');
  const context = board ?? control;
  if (!context) return;
  if (control) {
    event.preventDefault();
    control.dataset.tapped = '';
    taps = taps.filter(({ element }) => element !== control);
  }
  const repeat = () => (control ? control.click() : repeatOn(context, event));
  taps.push({ element: control ?? context, context, words: wordsOf(context), repeat });
}

async function repeatTaps(): Promise<void> {
  removeEventListener('click', keepTap, true);
  delete root.dataset.seated;
  // The page may have turned out otherwise for this visitor, and use an element for something else.
  for (const tap of taps.filter(isUnchanged)) {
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
