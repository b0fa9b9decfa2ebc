/** Gathers this device's progress, and merges another's into it. */
import type { GameCard } from '../games/contract';
import { takeReported } from '../match-list/sync-seats';
import { askToPersist } from '../storage/persist';
import { fetchDeviceMatches } from '../transport/lists';
import { loadRules, mergeEntries, ownEntries } from './entries';
import type { Progress } from './file';
import { mergeGames, ownGames } from './games';

/**
 * The cookie does not travel: it names this browser to the site, and has its push subscription. The
 * other device links the seats to a cookie of its own. `games` is absent if they cannot be read.
 */
export async function gatherProgress(
  cards: GameCard[],
): Promise<Pick<Progress, 'entries'> & Partial<Progress>> {
  const [rules, games] = await Promise.all([
    loadRules(cards),
    ownGames().catch(() => undefined),
    // The cookie may hold seats and clubs that storage has lost.
    fetchDeviceMatches().then(takeReported, () => {}),
  ]);
  return { entries: ownEntries(rules), games };
}

/**
 * Returns whether all of it was stored. If not, what was here is still whole, and merging again
 * adds the rest. The entries go first, since they are small and hold the seats.
 */
export async function mergeProgress(progress: Progress, takesSettings: boolean): Promise<boolean> {
  const hasEntries = mergeEntries(progress.entries, takesSettings);
  const [{ status }] = await Promise.allSettled([mergeGames(progress.games)]);
  askToPersist();
  return hasEntries && status === 'fulfilled';
}
