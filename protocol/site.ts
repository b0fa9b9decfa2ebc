// What the site and its games are called. `tavolo build` replaces this module with an author's names.

export const SITE_NAME: string = 'Tavolo';

/** A game's name as people read it, where no `GameCard` is at hand. */
export function titleOfGame(gameName: string): string {
  return gameName.charAt(0).toUpperCase() + gameName.slice(1);
}
