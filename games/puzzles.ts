/** What puzzles have in common, whatever the game. */

import type { Move } from './traits';

export interface Puzzle<Solution = unknown> {
  id: string;
  /** To win by force, or to find the only moves that do not lose. */
  goal: 'win' | 'hold';
  /** How many moves the player has to find. */
  moves: number;
  /** An estimate of its difficulty, on the scale of a player's rating. */
  rating: number;
  /** The ids of the ideas that solve it. */
  themes?: readonly string[];
  /** Sets up a match of two players at the puzzle's position. */
  setupData: unknown;
  /** What the game's judge needs to know of it, as plain data. */
  solution: Solution;
}

/** What a wrong move comes to: a lost game, a win thrown away, or no win in the moves left. */
export type Failure = 'lost' | 'no-win' | 'not-in-time';

/** Why a move is wrong. */
export interface Mistake<Detail = unknown> {
  /** The id of the idea that was overlooked. */
  theme: string;
  /** Whether the position before the wrong move shows it, or the one after. */
  shown: 'before' | 'after';
  /** What the game needs to tell of it and to draw it, as plain data. */
  detail: Detail;
}

/** The answer to the player's latest move. */
export type Verdict =
  /** With no `reply`, the puzzle is solved. */
  | { is: 'right'; reply?: Move }
  /** It wins too, but in more moves than are left. */
  | { is: 'slower' }
  /** The refutation has both sides' moves, the opponent's first. */
  | { is: 'wrong'; failure: Failure; refutation: Move[]; mistake?: Mistake };

/** A game's knowledge of its puzzles. `played` has both sides' moves since the puzzle's start. */
export interface PuzzleJudge<Solution = unknown> {
  /** `played` ends with the player's move. */
  judge(solution: Solution, played: Move[]): Verdict;
  /** A right move for the player, whose turn it is. */
  hint(solution: Solution, played: Move[]): Move;
}

/** How many days have passed from the start of 1970 to a day that is written as `2026-03-14`. */
const dayNumber = (day: string): number => Date.parse(day) / 86_400_000;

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
