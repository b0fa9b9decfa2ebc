import { ringOf } from '../../../../games/ringo/cells';
import type { RingoMove } from '../../../../games/ringo/rules';

export interface Exercise {
  /** The usual start, if absent. */
  position?: string;
  /** Drawn as an arrow for a reader who has tried something else. */
  answer: RingoMove;
  /** Other moves that show the rule just as well. */
  alsoSolvedBy?: (move: RingoMove) => boolean;
}

/** In the order in which they are taught. */
export const EXERCISES = {
  steps: {
    answer: { from: 'e5', to: 'e4' },
    alsoSolvedBy: ({ from, to }) => ringOf(to) < ringOf(from),
  },
  capture: {
    position: '..A....A/......A./....A.../....D.../.D.....D 0 d',
    answer: { from: 'e2', to: 'e4', captured: 'e3' },
  },
  neutral: {
    position: '.....A../......A./ADA...../......../...D.D.. 0 d',
    answer: { from: 'b3', to: 'd3', captured: 'c3' },
  },
  castle: {
    position: '......../.....A../.A....../...D..D./..A..... 0 a',
    answer: { from: 'c1', to: 'o' },
  },
  castleJump: {
    position: '......../...A..../.......A/......D./.D...... 1 d',
    answer: { from: 'b1', to: 'f1', captured: 'o' },
  },
  winning: {
    position: '......../......../..A...../.D...D../......A. 1 a',
    answer: { from: 'g1', to: 'o' },
  },
} satisfies Record<string, Exercise>;

export type Topic = keyof typeof EXERCISES;

export function solves({ answer, alsoSolvedBy }: Exercise, move: RingoMove): boolean {
  return (move.from === answer.from && move.to === answer.to) || Boolean(alsoSolvedBy?.(move));
}
