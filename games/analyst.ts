/** What a game supplies for its matches to be reviewed. `reviewer.ts` does the rest, for any game. */

import type { PlayerID } from 'boardgame.io';
import type { FieldProblem, Parsed } from './parse';
import type { Move, Outcome, TableGame } from './traits';

/** What a game makes of a position in which there is a move to make. */
export interface Evaluation {
  /** The seat to move. */
  seat: PlayerID;
  best: Move;
  /**
   * That seat's expected result, from 0 to 1, a draw being ½. It is the result of the round in play:
   * a leg of Ringo, or a board of Carrom.
   */
  chance: number;
}

/** How hard to look: at one position alone, at each of a match's, or at a later move of a line. */
export type Effort = 'full' | 'review' | 'line';

/** A legal move, with the states before and after it. */
export interface PlayedMove<G> {
  G: G;
  move: Move;
  next: G;
}

/** What a game makes of a move. */
export interface Judgement<Comment = unknown> {
  /** The mover's `chance` once it is made, which is their result if it ends a round. */
  chance: number;
  /** How much worse it is than the best move, from 0 to 1. Absent where there was nothing to judge. */
  loss?: number;
  /** Facts about the move, which a page puts into words. */
  comment: Comment;
}

export interface Analyst<G = unknown, Found extends Evaluation = Evaluation, Comment = unknown> {
  game: Pick<TableGame<G>, 'table'>;
  moveNames: readonly string[];
  parseState(G: unknown, numPlayers: number): Parsed<G, FieldProblem>;
  outcomeOf(G: G): Outcome | undefined;
  /** The state after a legal move. */
  play(G: G, move: Move): G;
  /** Whether the move that led to `G` ended a round. */
  endsRound(G: G): boolean;
  /** The same state and effort give the same answer. */
  evaluate(G: G, effort: Effort): Found;
  /** `evaluate` has a review's effort, and remembers its answers. */
  judge(played: PlayedMove<G>, evaluate: (G: G) => Found): Judgement<Comment>;
  /** The most moves in a line of best play. */
  lineLength: number;
  /** Figures on one side's play, from the comments on its moves in order. */
  tally?(comments: Comment[]): Record<string, number>;
}
