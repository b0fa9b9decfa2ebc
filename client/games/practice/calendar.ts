// Ways to pick the puzzle of a day.

import type { Puzzle } from '../../../games/puzzles';
import { DAY_MS } from '../../storage/daily';

/** How many days have passed from the start of 1970 to a day that is written as `2026-03-14`. */
const dayNumber = (day: string): number => Date.parse(day) / DAY_MS;

/** The puzzle of a day, when they take turns in the order of the list. */
export function puzzleInTurn(list: readonly Puzzle[], day: string): Puzzle {
  return list.at(dayNumber(day) % list.length)!;
}

/**
 * The puzzle of a day, when Mondays go through the easiest seventh of the list, and so on to Sundays
 * and the hardest. The list needs seven puzzles, and any change to it gives the days other ones.
 */
export function puzzleByWeekday(list: readonly Puzzle[], day: string): Puzzle {
  // 1970 began on a Thursday.
  const sinceMonday = dayNumber(day) + 3;
  const week = Math.floor(sinceMonday / 7);
  const weekday = sinceMonday - 7 * week;
  const [from, to] = [weekday, weekday + 1].map((each) => Math.floor((each * list.length) / 7));
  const ofWeekday = list.toSorted((one, other) => one.rating - other.rating).slice(from, to);
  return ofWeekday.sort((one, other) => (one.id < other.id ? -1 : 1)).at(week % ofWeekday.length)!;
}
