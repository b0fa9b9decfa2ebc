/**
 * This person's first try at each puzzle. A change reads storage again first, so that two tabs do
 * not undo each other, and a mistake is stored at once, so that a reload does not take it back.
 */
import * as v from 'valibot';
import { readList, writeEntry } from './entries';
import { askToPersist } from './persist';

/** How a move was found, from best to worst: at once, after a wrong one, or from the hint. */
const MARKS = ['found', 'missed', 'shown'] as const;
export type Mark = (typeof MARKS)[number];

export const attemptSchema = v.object({
  id: v.string(),
  /** For a puzzle of the day, which is a new try each time that the puzzle comes round. */
  day: v.optional(v.string()),
  /** One for each of the player's moves so far. */
  marks: v.array(v.picklist(MARKS)),
  solved: v.boolean(),
});
export type Attempt = v.InferOutput<typeof attemptSchema>;
type AttemptKey = Pick<Attempt, 'id' | 'day'>;

/** In the order in which they were begun. */
export function loadAttempts(game: string): Attempt[] {
  return readList(`puzzles:${game}`, attemptSchema);
}

export function findAttempt(attempts: Attempt[], { id, day }: AttemptKey): Attempt | undefined {
  return attempts.find((attempt) => attempt.id === id && attempt.day === day);
}

/**
 * Marks the player's move number `index`, unless it has a worse mark or the puzzle was solved
 * before. Returns whether the attempt will outlive this tab.
 */
export function markMove(
  game: string,
  key: AttemptKey,
  { index, mark, solved }: { index: number; mark: Mark; solved: boolean },
): boolean {
  const attempts = loadAttempts(game);
  const attempt = findAttempt(attempts, key) ?? { ...key, marks: [], solved: false };
  if (!attempts.includes(attempt)) attempts.push(attempt);
  if (!attempt.solved) {
    const at = Math.min(index, attempt.marks.length);
    if (MARKS.indexOf(mark) > MARKS.indexOf(attempt.marks[at])) attempt.marks[at] = mark;
    attempt.solved = solved;
  }
  if (solved) askToPersist();
  return writeEntry(`puzzles:${game}`, attempts);
}
