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
