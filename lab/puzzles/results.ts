/** What each move of a position comes to with perfect play, by the solver's tablebases. */

import { makePosition } from '../../games/ringo/notation';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import {
  applyMove,
  legalMoves,
  victory,
  type Board,
  type RingoMove,
} from '../../games/ringo/rules';
import { ALWAYS_EXACT } from '../../cli/solve/retrograde/tablebase';
import type { Value, Values } from '../../cli/solve/values';

/** The result for the side to move, where the tablebases have it. */
export type LookUp = (board: Board) => Value | undefined;

export interface RatedMove {
  move: RingoMove;
  /** For the side that makes it. */
  result: Value;
}

const REVERSED = { win: 'loss', draw: 'draw', loss: 'win' } as const;

/** With more attackers, the tablebases prove some wins, but not that the other moves fail. */
export function hasValue({ attackers, castle }: Board): boolean {
  return attackers.length + castle <= ALWAYS_EXACT;
}

export function lookUpIn(values: Values): LookUp {
  return (board) => {
    if (!hasValue(board)) return undefined;
    const value = values.valueOf(board);
    return board.toMove === 'attackers' ? value : REVERSED[value];
  };
}

function resultOf(board: Board, move: RingoMove, lookUp: LookUp): Value {
  const after = applyMove(board, move);
  const over = victory(after, STANDARD);
  if (over) return over.winner === board.toMove ? 'win' : 'loss';
  const value = lookUp(after);
  if (!value) throw new Error(`The tables lack ${makePosition(after, STANDARD.rings)}`);
  return REVERSED[value];
}

/** For a board that the tablebases have. */
export function rateMoves(board: Board, lookUp: LookUp): RatedMove[] {
  return legalMoves(board, STANDARD).map((move) => ({
    move,
    result: resultOf(board, move, lookUp),
  }));
}

/** The one move that has one of these results. Nothing if there is none, or more than one. */
export function onlyMoveTo(results: Value[], board: Board, lookUp: LookUp): RingoMove | undefined {
  const value = lookUp(board);
  if (!value || !results.includes(value)) return undefined;
  let only: RingoMove | undefined;
  for (const move of legalMoves(board, STANDARD)) {
    if (!results.includes(resultOf(board, move, lookUp))) continue;
    if (only) return undefined;
    only = move;
  }
  return only;
}

/** The moves that have the best result there is. */
export function bestMoves(rated: RatedMove[]): RingoMove[] {
  const best = (['win', 'draw'] as const).find((good) =>
    rated.some(({ result }) => result === good),
  );
  return rated.filter(({ result }) => result === (best ?? 'loss')).map(({ move }) => move);
}
