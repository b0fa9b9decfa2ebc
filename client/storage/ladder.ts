/** The player's results against each game's bots. Deleting a game does not change them. */
import * as v from 'valibot';
import { readList, writeEntry } from './entries';
import { originOf, type Result } from './game-summary';

export const ladderResultSchema = v.object({
  /** The saved game's id, so that a game counts once. */
  id: v.string(),
  level: v.number(),
  result: v.picklist(['won', 'lost', 'drawn']),
});

/**
 * Notes that a saved game is not to count, because its player had help or chose other options. This
 * is kept apart from the game, which another tab may save over.
 */
export function leaveOffLadder(id: string): void {
  writeEntry('off-ladder', [...new Set([...readList('off-ladder', v.string()), id])]);
}

export function saveLadderResult(
  game: string,
  latest: v.InferOutput<typeof ladderResultSchema>,
): void {
  const uncounted = readList('off-ladder', v.string());
  if (uncounted.includes(latest.id) || uncounted.includes(originOf(latest.id))) return;
  const others = readList(`ladder:${game}`, ladderResultSchema).filter(
    ({ id, result }) => id !== latest.id || result !== latest.result,
  );
  writeEntry(`ladder:${game}`, [...others, latest]);
}

export type LevelRecord = Record<Result, number>;

/** The record at each level that has been played. */
export function ladderRecords(game: string): Map<number, LevelRecord> {
  const records = new Map<number, LevelRecord>();
  for (const { level, result } of readList(`ladder:${game}`, ladderResultSchema)) {
    const record = records.get(level) ?? { won: 0, lost: 0, drawn: 0 };
    record[result]++;
    records.set(level, record);
  }
  return records;
}
