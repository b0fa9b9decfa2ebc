/** What a game supplies for its matches to be reviewed. `reviewer.ts` does the rest, for any game. */

import type { PlayerID } from 'boardgame.io';
import type { FieldProblem, Parsed } from './parse';
import type { Move, Outcome, TableGame } from './traits';

/** How one seat stands. Each figure is an expected result, from 0 to 1, a draw being ½. */
export interface Chances {
  /** In the round in play: a leg of Ringo, or a board of Carrom. */
  chance: number;
  /**
   * The same between ordinary players, where `chance` is that of perfect ones. A review's graph,
   * grades and accuracy all come from it. By default it is `chance`.
   */
  practical?: number;
  /** With more than two sides, each side's `practical`. By default the others share what is left. */
  bySide?: number[];
}

/** What a game makes of a position in which there is a move to make. */
export interface Evaluation extends Chances {
  /** The seat to move, whose chances these are. */
  seat: PlayerID;
  best: Move;
}

/** How hard to look: at one position alone, at each of a match's, or at a later move of a line. */
export type Effort = 'full' | 'review' | 'line';

/** A legal move, with the states before and after it. */
export interface PlayedMove<G> {
  G: G;
  move: Move;
  next: G;
}

/** What a game makes of a move. The chances are the mover's once it is made, or the round's result. */
export interface Judgement<Comment = unknown> extends Chances {
  /** The practical chance that it gave away. Absent where there was nothing to judge. */
  loss?: number;
  /** What a move picked at random would have lost there, against which accuracy is measured. */
  stake?: number;
  /** The id of the idea that a move at fault overlooked. The game's `ReviewView` names it. */
  idea?: string;
  /** Facts about the move, which a page puts into words and draws. */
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
