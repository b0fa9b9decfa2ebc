/** What `npm run puzzles` wrote. test/rules/ringo/puzzles.test.ts checks every entry. */

import { type Puzzle, puzzleByWeekday, puzzleInTurn } from '../../puzzles';
import puzzles from '../puzzles.json' with { type: 'json' };
import lessons from './lessons.json' with { type: 'json' };
import type { RingoPuzzle } from './puzzle';

export const PUZZLES = puzzles as unknown as RingoPuzzle[];

/** The puzzles of the strategy lessons, in their order. Each has its lesson's idea as its theme. */
export const LESSONS = lessons as unknown as RingoPuzzle[];

/**
 * The puzzle of a day, from the `list` of `PUZZLES`. Links to a day must keep their meaning, so each
 * period has a fixed part of the list. Puzzles that are added later need a period of their own.
 */
export function puzzleOfDay(list: Puzzle[], day: string): Puzzle {
  if (day < '2027-01-02') return puzzleInTurn(list.slice(0, 428), day);
  const worthADay = list.slice(0, 582).filter(({ goal, moves }) => goal === 'hold' || moves > 1);
  return puzzleByWeekday(worthADay, day);
}
