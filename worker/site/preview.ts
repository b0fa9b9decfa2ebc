// Link previews: the title, text and picture that a chat app shows for a link.

import type { Context, MiddlewareHandler } from 'hono';
import { html } from 'hono/html';
import { languageDetector } from 'hono/language';
import { makeClubLink, makeMatchLink } from '../../protocol/links';
import { isolatedName, shownName } from '../../protocol/names';
import type { RenderedPage } from '../../protocol/prerender';
import type { Player, Table } from '../../protocol/table';

const TEXTS = {
  en: {
    locale: 'en_GB',
    invites: (name: string, game: string) => `${name} invites you to play ${game}`,
    open: (game: string) => `A game of ${game} awaits you`,
    against: 'vs',
    waiting: 'Open the link and take a seat. No account, nothing to install.',
    playing: 'Watch the match live.',
    over: 'Replay the match move by move.',
    club: 'Open the link to join the club and play in its tournaments. No account needed.',
  },
  it: {
    locale: 'it_IT',
    invites: (name: string, game: string) => `${name} ti invita a giocare a ${game}`,
    open: (game: string) => `Una partita a ${game} ti aspetta`,
    against: 'contro',
    waiting: 'Apri il link e siediti al tavolo. Senza account, senza installare nulla.',
    playing: 'Guarda la partita in diretta.',
    over: 'Rivedi la partita mossa per mossa.',
    club: 'Apri il link per entrare nel circolo e giocare i suoi tornei. Senza account.',
  },
};

/** The blocks that Unicode sets aside for right-to-left scripts. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

type Language = keyof typeof TEXTS;

export interface Names {
  siteName: string;
  /** The game whose picture stands for the site. */
  firstGame: string;
  titleOf(this: void, gameName: string): string;
}

export interface Preview {
  title: string;
  language: Language;
  /** Where the link leads, from its path on. */
  path: string;
  description?: string;
  gameName?: string;
}

/** The reader's language: the one that they chose on the site, or else their browser's. */
export const detectLanguage: MiddlewareHandler = languageDetector({
  supportedLanguages: Object.keys(TEXTS),
  fallbackLanguage: 'en',
  order: ['cookie', 'header'],
  caches: false,
});

/** Isolates go only around a name that may run right to left, since some chat apps draw them. */
function previewName({ name, bot }: Player = {}): string | undefined {
  if (name === undefined || bot !== undefined) return name;
  return RIGHT_TO_LEFT.test(name) ? isolatedName(name) : shownName(name);
}

function pageTitle(
  { status, seats, sides, maker }: Table,
  game: string,
  language: Language,
): string {
  const texts = TEXTS[language];
  const nameOf = (id?: string) => previewName(seats.find((seat) => seat.id === id));
  if (status === 'waiting') {
    const name = nameOf(maker);
    return name === undefined ? texts.open(game) : texts.invites(name, game);
  }
  const teams = sides.map((side) => side.flatMap((id) => nameOf(id) ?? []).join(' & '));
  return `${game}: ${teams.filter(Boolean).join(` ${texts.against} `)}`;
}

/** A chat app's crawler seldom sends the reader's language, so the link may carry the sender's. */
function languageOf(c: Context): Language {
  const linked = /[?&]lang=([a-z]{2})/.exec(c.req.url)?.[1];
  return (linked && linked in TEXTS ? linked : c.get('language')) as Language;
}

export function matchPreview(c: Context, table: Table, { titleOf }: Names): Preview {
  const { matchID, gameName, status } = table;
  const language = languageOf(c);
  const title = pageTitle(table, titleOf(gameName), language);
  const description = TEXTS[language][status];
  return { title, language, path: makeMatchLink({ matchID }), description, gameName };
}

export function clubPreview(
  c: Context,
  { clubID, name }: { clubID: string; name: string },
): Preview {
  const language = languageOf(c);
  const description = TEXTS[language].club;
  return { title: name, language, path: makeClubLink({ clubID }), description };
}

/** Any other page, such as a puzzle, is previewed by its own title. */
export function pagePreview(c: Context, page: RenderedPage, names: Names): Preview {
  const { description, gameName } = page;
  const game = gameName === undefined ? '' : names.titleOf(gameName);
  const own = page.title || names.siteName;
  const title = own.includes(game) ? own : `${game}: ${own}`;
  const { pathname, search } = new URL(c.req.url);
  const language = c.get('language') as Language;
  return { title, language, path: pathname + search, description, gameName };
}

/** Puts the Open Graph tags by which chat apps preview a link in place of the site's own. */
export function addPreview(
  rewriter: HTMLRewriter,
  c: Context,
  { title, language, path, description, gameName }: Preview,
  { siteName, firstGame }: Names,
): void {
  const { origin } = new URL(c.req.url);
  const tags = Object.entries({
    'og:type': 'website',
    'og:site_name': siteName,
    'og:locale': TEXTS[language].locale,
    'og:title': title,
    ...(description && { 'og:description': description }),
    'og:url': origin + path,
    'og:image': `${origin}/previews/${gameName ?? firstGame}.png`,
  }).map(([property, content]) => html`<meta property="${property}" content="${content}" />`);
  const head = html`${tags}<meta name="twitter:card" content="summary_large_image" />`;

  rewriter
    .on('meta[property^="og:"], meta[name^="twitter:"]', { element: (tag) => void tag.remove() })
    .on('head > title', { element: (tag) => void tag.setInnerContent(title) })
    .on('head', { element: async (tag) => void tag.append(String(await head), { html: true }) });
}
