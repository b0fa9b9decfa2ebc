/** The addresses of matches. docs/site.md lists every route. */

export function matchPath(matchID: string): string {
  return `/m/${matchID}`;
}

export function savedGamePath({ id, game }: { id: string; game: string }): string {
  return `/play/${game}?saved=${id}`;
}
