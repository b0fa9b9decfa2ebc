/** What `npm run puzzles` wrote. test/rules/ringo/puzzles.test.ts checks every entry. */

import puzzles from '../puzzles.json' with { type: 'json' };
import lessons from './lessons.json' with { type: 'json' };
import type { RingoPuzzle } from './puzzle';

export const PUZZLES = puzzles as unknown as RingoPuzzle[];

/** The puzzles of the strategy lessons, in their order. Each has its lesson's idea as its theme. */
export const LESSONS = lessons as unknown as RingoPuzzle[];
