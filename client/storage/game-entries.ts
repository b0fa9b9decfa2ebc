/**
 * Local games in `localStorage`: an entry for each, and an index of them. Earlier releases kept all
 * games here. Now one is here only until the database takes it.
 */
import { readEntry, readList, removeEntry, writeEntry } from './entries';
import {
  storedGameSchema,
  summarySchema,
  type SavedSummary,
  type StoredGame,
} from './game-summary';

export function entrySummaries(): SavedSummary[] {
  return readList('games', summarySchema);
}

export function readGameEntry(id: string): StoredGame | undefined {
  return readEntry(`game:${id}`, storedGameSchema);
}

/** Returns whether the game will outlive this tab. */
export function writeGameEntry(summary: SavedSummary, game: StoredGame): boolean {
  const others = entrySummaries().filter(({ id }) => id !== summary.id);
  const isListed = writeEntry('games', [summary, ...others]);
  return writeEntry(`game:${summary.id}`, game) && isListed;
}

export function removeGameEntry(id: string): void {
  removeEntry(`game:${id}`);
  const others = entrySummaries().filter((summary) => summary.id !== id);
  if (others.length > 0) writeEntry('games', others);
  else removeEntry('games');
}
