/** What a review says of each Carrom move, and what that adds up to. */

import type { Correction } from './correction';

/** Why a stroke potted nothing, or fouled. Rates are a club player's, from 0 to 1. */
export type Miss =
  /** The shot was sound, and its execution was not. */
  | { fault: 'hand'; correction: Correction }
  /** Even put right, the shot pots much less often than the best one. */
  | { fault: 'choice'; correction: Correction; potRate: number }
  /** No pot lay near the stroke at all. */
  | { fault: 'choice'; correction?: undefined }
  /** Not even the best stroke was likely to pot. */
  | { fault: 'none' };

export type CarromComment =
  | { kind: 'placing' }
  | { kind: 'pot'; endsBoard: boolean }
  /** A break that pots nothing is nobody's fault. */
  | { kind: 'break' }
  | ({ kind: 'miss'; strikerFell: boolean } & Miss);

type CarromTally = Record<'strokes' | 'pots' | 'longestRun', number>;

/** One side's strokes, how many of them potted, and the most that did so in a row in one board. */
export function tally(comments: readonly CarromComment[]): CarromTally {
  const sum = { strokes: 0, pots: 0, longestRun: 0 };
  let run = 0;
  for (const comment of comments) {
    if (comment.kind === 'placing') continue;
    sum.strokes++;
    run = comment.kind === 'pot' ? run + 1 : 0;
    if (comment.kind !== 'pot') continue;
    sum.pots++;
    sum.longestRun = Math.max(sum.longestRun, run);
    if (comment.endsBoard) run = 0;
  }
  return sum;
}
