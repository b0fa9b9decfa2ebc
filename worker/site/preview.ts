// Link previews: the title, text and picture that a chat app shows for a link to a match.

import type { Context, MiddlewareHandler } from 'hono';
import { html } from 'hono/html';
import { languageDetector } from 'hono/language';
import { findMatchLink, makeMatchLink } from '../../protocol/links';
import { isolatedName, shownName } from '../../protocol/names';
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
  },
  it: {
    locale: 'it_IT',
    invites: (name: string, game: string) => `${name} ti invita a giocare a ${game}`,
    open: (game: string) => `Una partita a ${game} ti aspetta`,
    against: 'contro',
    waiting: 'Apri il link e siediti al tavolo. Senza account, senza installare nulla.',
    playing: 'Guarda la partita in diretta.',
    over: 'Rivedi la partita mossa per mossa.',
  },
};

/** The blocks that Unicode sets aside for right-to-left scripts. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

type Language = keyof typeof TEXTS;

export interface Names {
  siteName: string;
  titleOf(this: void, gameName: string): string;
}

export const detectLanguage: MiddlewareHandler = languageDetector({
  supportedLanguages: Object.keys(TEXTS),
  fallbackLanguage: 'en',
  order: ['header'],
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
  const linked = findMatchLink(c.req.url)?.language;
  return (linked && linked in TEXTS ? linked : c.get('language')) as Language;
}

/** Adds the Open Graph tags by which chat apps preview a link to this match. */
export function addPreview(
  rewriter: HTMLRewriter,
  table: Table,
  c: Context,
  { siteName, titleOf }: Names,
): HTMLRewriter {
  const language = languageOf(c);
  const { origin } = new URL(c.req.url);
  const title = pageTitle(table, titleOf(table.gameName), language);
  const tags = Object.entries({
    'og:type': 'website',
    'og:site_name': siteName,
    'og:locale': TEXTS[language].locale,
    'og:title': title,
    'og:description': TEXTS[language][table.status],
    'og:url': origin + makeMatchLink({ matchID: table.matchID }),
    'og:image': `${origin}/previews/${table.gameName}.png`,
  }).map(([property, content]) => html`<meta property="${property}" content="${content}" />`);
  const head = html`${tags}<meta name="twitter:card" content="summary_large_image" />`;

  return rewriter
    .on('meta[property^="og:"], meta[name^="twitter:"]', { element: (tag) => void tag.remove() })
    .on('title', { element: (tag) => void tag.setInnerContent(title) })
    .on('head', { element: async (tag) => void tag.append(String(await head), { html: true }) });
}
