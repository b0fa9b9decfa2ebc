import { CASTLE, ringOf } from '../../../games/ringo/cells';
import type { RingoMove } from '../../../games/ringo/rules';

export interface Exercise {
  /** The usual start, if absent. */
  position?: string;
  solvedBy: (move: RingoMove) => boolean;
}

const captures = ({ captured }: RingoMove) => captured !== undefined;
const entersCastle = ({ to }: RingoMove) => to === CASTLE;

/** In the order in which they are taught. */
export const EXERCISES = {
  steps: { solvedBy: ({ from, to }) => ringOf(to) < ringOf(from) },
  capture: { position: '..A....A/......A./....A.../....D.../.D.....D 0 d', solvedBy: captures },
  neutral: { position: '.....A../......A./ADA...../......../...D.D.. 0 d', solvedBy: captures },
  castle: { position: '......../.....A../.A....../...D..D./..A..... 0 a', solvedBy: entersCastle },
  castleJump: {
    position: '......../...A..../.......A/......D./.D...... 1 d',
    solvedBy: captures,
  },
  winning: { position: '......../......../..A...../.D...D../......A. 1 a', solvedBy: entersCastle },
} satisfies Record<string, Exercise>;

export type Topic = keyof typeof EXERCISES;
