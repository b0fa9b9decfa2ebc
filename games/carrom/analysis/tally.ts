/** What a review says of each Carrom move, and what that adds up to. */

import type { Findings } from './ideas';

export interface CarromComment extends Findings {
  /**
   * A `pot` pocketed a piece of the shooter's and not the striker, even if that broke a rule. A `break`
   * that pots nothing is nobody's fault. A placing, or leaving the game, is `no-stroke`.
   */
  kind: 'pot' | 'miss' | 'break' | 'no-stroke';
  /** Whether it was a pot after which the shooter went on in the same board. */
  runsOn?: boolean;
}

type CarromTally = Record<'strokes' | 'pots' | 'longestRun', number>;

/** One side's strokes, how many of them potted, and the most that did so in one turn. */
export function tally(comments: readonly CarromComment[]): CarromTally {
  const sum = { strokes: 0, pots: 0, longestRun: 0 };
  let run = 0;
  for (const { kind, runsOn } of comments) {
    if (kind === 'no-stroke') continue;
    sum.strokes++;
    if (kind === 'pot') {
      sum.pots++;
      sum.longestRun = Math.max(sum.longestRun, ++run);
    }
    if (!runsOn) run = 0;
  }
  return sum;
}
