/**
 * The script that is written into every prerendered page, and serves it until the site's own has
 * started. It shows the page in the reader's theme and language, and keeps their taps for later.
 * It can import nothing, so it reads storage/entries.ts's format by itself.
 */

const root = document.documentElement;

function stored(key: string): unknown {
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
  delete root.dataset.parsing;
}

/** The controls that were tapped, in order, and what each said then. */
const taps = new Map<HTMLElement, string | null>();

function keepTap(event: Event): void {
  const control = (event.target as Element).closest<HTMLElement>('button, summary');
  if (!control) return;
  event.preventDefault();
  control.dataset.tapped = '';
  taps.set(control, control.textContent);
}

async function repeatTaps(): Promise<void> {
  removeEventListener('click', keepTap, true);
  delete root.dataset.seated;
  // The page may have turned out otherwise for this visitor, and use an element for something else.
  const unchanged = [...taps].filter(([control, words]) => control.textContent === words);
  for (const [control] of unchanged) {
    // Each gets its own task, so that the page has answered the one before.
    await new Promise((resolve) => setTimeout(resolve));
    if (control.isConnected) control.click();
  }
}

root.dataset.parsing = '';
root.dataset.theme = String(stored('theme'));
// A match is rendered as a visitor sees it, which would mislead one of its players.
const matchID = /^\/m\/([\w-]+)/.exec(location.pathname)?.[1];
const seats = JSON.stringify(stored('seats') ?? '');
if (matchID && (seats.includes(matchID) || location.hash.includes('seat=')))
  root.dataset.seated = '';

document.addEventListener('readystatechange', reveal, { once: true });
addEventListener('click', keepTap, true);
addEventListener('tavolo:started', repeatTaps);
