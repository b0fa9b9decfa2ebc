/** Samples for training, one after another in an array of numbers. */

import { ALWAYS, CELLS, DEFENDERS_TO_MOVE, IN_CASTLE } from '../../../games/ringo/bot/network';
import type { Board } from '../../../games/ringo/rules';
import { indexOf } from '../../../cli/solve/retrograde/grid';

// A sample holds its head, log-odds to which the outputs are added, a chance that each output
// should give, how many inputs it has, and those inputs.
export const HEAD = 0;
export const PRIOR = 1;
export const FIRST_TARGET = 2;
export const INPUT_COUNT = 4;
export const FIRST_INPUT = 5;
export const SAMPLE_LENGTH = 18;

export function makeSample(board: Board, head: number, prior = 0, target = 0): number[] {
  const { attackers, defenders, castle, toMove } = board;
  const inputs = [
    ALWAYS,
    ...attackers.map(indexOf),
    ...defenders.map((cell) => CELLS + indexOf(cell)),
  ];
  if (castle > 0) inputs.push(IN_CASTLE);
  if (toMove === 'defenders') inputs.push(DEFENDERS_TO_MOVE);
  return [head, prior, target, 0, inputs.length, ...inputs];
}
