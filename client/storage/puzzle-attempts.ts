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
  /** The player has asked for another puzzle instead. */
  skipped: v.optional(v.boolean()),
});
export type Attempt = v.InferOutput<typeof attemptSchema>;
type AttemptKey = Pick<Attempt, 'id' | 'day'>;

export function isFlawless({ marks }: Attempt): boolean {
  return marks.every((mark) => mark === 'found');
}

/** Whether it is a success or a failure yet. */
export function hasResult(attempt: Attempt): boolean {
  return attempt.solved || !isFlawless(attempt);
}

/** In the order in which they got their results, from which the rating follows. */
export function loadAttempts(game: string): Attempt[] {
  return readList(`puzzles:${game}`, attemptSchema);
}

export function findAttempt(attempts: Attempt[], { id, day }: AttemptKey): Attempt | undefined {
  return attempts.find((attempt) => attempt.id === id && attempt.day === day);
}

/** Returns whether the attempt will outlive this tab. A solved one is never changed. */
function change(game: string, key: AttemptKey, edit: (attempt: Attempt) => void): boolean {
  const stored = loadAttempts(game);
  const attempt = findAttempt(stored, key) ?? { ...key, marks: [], solved: false };
  const attempts = hasResult(attempt)
    ? stored
    : [...stored.filter((other) => other !== attempt), attempt];
  if (!attempt.solved) edit(attempt);
  return writeEntry(`puzzles:${game}`, attempts);
}

/** Marks the player's move number `index`, unless it has a worse mark. Returns as `change` does. */
export function markMove(
  game: string,
  key: AttemptKey,
  { index, mark, solved }: { index: number; mark: Mark; solved: boolean },
): boolean {
  if (solved) askToPersist();
  return change(game, key, (attempt) => {
    const at = Math.min(index, attempt.marks.length);
    if (MARKS.indexOf(mark) > MARKS.indexOf(attempt.marks[at])) attempt.marks[at] = mark;
    attempt.solved = solved;
  });
}

export function skipPuzzle(game: string, key: AttemptKey): void {
  change(game, key, (attempt) => (attempt.skipped = true));
}
