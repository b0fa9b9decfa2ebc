/** The addresses of matches and clubs. docs/playing/site.md lists every route. */

export function matchPath(matchID: string): string {
  return `/m/${matchID}`;
}

export function clubPath(clubID: string): string {
  return `/c/${clubID}`;
}

export function savedGamePath({ id, game }: { id: string; game: string }): string {
  return `/play/${game}?saved=${id}`;
}

export type ReviewSource = { saved: string } | { match: string };

export function reviewPath(game: string, of: ReviewSource): string {
  return `/review/${game}?${new URLSearchParams(of)}`;
}

const PAGE =
  /^\/(m\/([a-z\d]{16}|[\w-]*)|c\/[a-z\d]{16}(\/screen)?|((play|rules|review)\/[a-z\d]*|open|history|clubs|transfer|)(?![a-z\d]))/i;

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
