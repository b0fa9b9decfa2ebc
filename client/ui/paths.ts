/** The addresses of matches. docs/site.md lists every route. */
import type { Preferences } from '../storage/preferences';

export function matchPath(matchID: string): string {
  return `/m/${matchID}`;
}

export function savedGamePath({ id, game }: { id: string; game: string }): string {
  return `/play/${game}?saved=${id}`;
}

/** The address that starts a local game with these preferences. */
export function newGamePath(
  card: { name: string; playerCounts: number[] },
  mode: 'bot' | 'device',
  { setup, players, seat, company, level }: Preferences,
): string {
  const query = new URLSearchParams({ mode });
  if (players !== card.playerCounts[0]) query.set('players', `${players}`);
  if (mode === 'bot') {
    query.set('level', `${level}`);
    query.set('seat', [seat, ...company].join());
  }
  for (const [field, value] of Object.entries(setup)) query.set(field, String(value));
  return `/play/${card.name}?${query}`;
}

export type ReviewSource = { saved: string } | { match: string };

export function reviewPath(game: string, of: ReviewSource): string {
  return `/review/${game}?${new URLSearchParams(of)}`;
}

const PAGE = /^\/(m\/[a-z\d]{0,16}|((play|rules|review)\/[a-z\d]*|open|history|)(?![a-z\d]))/i;

/**
 * A page's path without what a sentence or a chat app has stuck to its end. Punctuation that is part
 * of one of the `gameNames` stays.
 */
export function cleanPath(path: string, gameNames: string[] = []): string {
  const ofGame = gameNames
    .flatMap((name) => ['play', 'rules', 'review'].map((page) => `/${page}/${name}`))
    .find((page) => path.startsWith(page) && !/^[a-z\d]/i.test(path.slice(page.length)));
  return ofGame ?? PAGE.exec(path)?.[0] ?? path;
}
