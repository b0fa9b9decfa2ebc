/** What the player's latest games say about them: their commonest mistake, and the chances they missed. */
import { ownSeats } from '../../storage/game-summary';
import { loadMistakes, wasSolved, type MissedChance } from '../../storage/mistakes';
import { savedGames } from '../../storage/saved-games';
import { reviewPath } from '../../ui/paths';

/** Older games are of a weaker player, and each takes seconds to review. */
const RECENT_GAMES = 6;

/** The ids of the latest games that were played to their end from this browser, newest first. */
export async function recentGames(game: string): Promise<string[]> {
  const { games } = await savedGames();
  return games
    .filter((saved) => saved.game === game && saved.over && saved.moves > 1)
    .filter((saved) => saved.online ?? ownSeats(saved).length > 0)
    .slice(0, RECENT_GAMES)
    .map(({ id }) => id);
}

export function unreviewed(game: string, ids: string[]): string[] {
  const reviewed = loadMistakes(game).map(({ id }) => id);
  return ids.filter((id) => !reviewed.includes(id));
}

function mistakesIn(game: string, ids: string[]): (MissedChance & { idea?: string })[] {
  const reviewed = new Map(loadMistakes(game).map(({ id, mistakes }) => [id, mistakes]));
  return ids.flatMap((id) => reviewed.get(id)?.map((mistake) => ({ id, ...mistake })) ?? []);
}

/** The idea overlooked most often, if that was more than once. Of equals, the more recent. */
export function commonestMistake(
  game: string,
  ids: string[],
): { idea: string; times: number; outOf: number } | undefined {
  const mistakes = mistakesIn(game, ids);
  const ideas = mistakes.flatMap(({ idea }) => idea ?? []);
  return [...new Set(ideas)]
    .map((idea) => ({
      idea,
      times: ideas.filter((other) => other === idea).length,
      outOf: mistakes.length,
    }))
    .sort((one, other) => other.times - one.times)
    .find(({ times }) => times > 1);
}

/**
 * Those that are still to solve, or those of them that come `after` one. One with no idea to find
 * would make a poor puzzle, so it comes last.
 */
export function missedChances(game: string, ids: string[], after?: MissedChance): MissedChance[] {
  const all = mistakesIn(game, ids).sort((one, other) => Number(!one.idea) - Number(!other.idea));
  const at = all.findIndex(({ id, from }) => id === after?.id && from === after.from);
  return all.slice(at + 1).filter((chance) => !wasSolved(game, chance));
}

export function missedChancePath(game: string, { id, from }: MissedChance): string {
  return `${reviewPath(game, { saved: id })}&try=${from}`;
}
