/** What each move of a position comes to with perfect play, by the solver's tables. */

import { Prover, STANDARD } from '../../games/ringo/puzzles/prover';
import { LONGEST_REFUTATION } from '../../games/ringo/puzzles/puzzle';
import {
  applyMove,
  legalMoves,
  victory,
  type Board,
  type RingoMove,
} from '../../games/ringo/rules';

export type Result = 'win' | 'draw' | 'loss';

/** The result for the side to move, where the tables have it. */
export type LookUp = (board: Board) => Result | undefined;

export interface RatedMove {
  move: RingoMove;
  /** For the side that makes it. */
  result: Result;
}

const REVERSED = { win: 'loss', draw: 'draw', loss: 'win' } as const;

/** Nothing unless the tables have the result of every move. */
export function rateMoves(board: Board, lookUp: LookUp): RatedMove[] | undefined {
  const rated: RatedMove[] = [];
  for (const move of legalMoves(board, STANDARD)) {
    const after = applyMove(board, move);
    const over = victory(after, STANDARD);
    const result = over ? (over.winner === after.toMove ? 'win' : 'loss') : lookUp(after);
    if (!result) return undefined;
    rated.push({ move, result: REVERSED[result] });
  }
  return rated;
}

/** The moves that have the best result there is. */
export function bestMoves(rated: RatedMove[]): RingoMove[] {
  const best = (['win', 'draw'] as const).find((good) =>
    rated.some(({ result }) => result === good),
  );
  return rated.filter(({ result }) => result === (best ?? 'loss')).map(({ move }) => move);
}

/** Stands in for the tables, and knows only the results that are a few moves away. */
export function lookUpBySearch(): LookUp {
  const prover = new Prover();
  return (board) => {
    if (prover.winsIn(board, LONGEST_REFUTATION) !== undefined) return 'win';
    return prover.losesIn(board, LONGEST_REFUTATION - 1) === undefined ? undefined : 'loss';
  };
}
