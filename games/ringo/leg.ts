/** One leg: a board, and as much of its past as the two kinds of draw need. */

import { ringOf, type Cell } from './cells';
import { makeMove } from './notation';
import {
  applyMove,
  opponent,
  victory,
  type Board,
  type RingoMove,
  type Side,
  type Variant,
  type Victory,
} from './rules';

/** Fifty moves by each side. */
export const QUIET_PLY_LIMIT = 100;

/** One game from the starting board to a result. */
export interface Leg {
  board: Board;
  /** The moves made so far, by both sides together. */
  plies: number;
  /** How many pieces each side has lost. */
  lost: Record<Side, number>;
  /** The moves since the last capture or inward move of an attacker, as they are written. */
  quietMoves: string[];
}

export type LegResult = Victory | { winner: null; reason: 'repetition' | 'fifty-moves' };

export function startLeg(board: Board): Leg {
  return { board, plies: 0, lost: { attackers: 0, defenders: 0 }, quietMoves: [] };
}

export function advanceLeg(leg: Leg, move: RingoMove): Leg {
  const { board, lost } = leg;
  const enemy = opponent(board.toMove);
  const advances = board.toMove === 'attackers' && ringOf(move.to) < ringOf(move.from);
  return {
    board: applyMove(board, move),
    plies: leg.plies + 1,
    lost: move.captured ? { ...lost, [enemy]: lost[enemy] + 1 } : lost,
    quietMoves: move.captured || advances ? [] : [...leg.quietMoves, makeMove(move)],
  };
}

/** The earlier boards that could still occur again, latest first. */
export function earlierBoards({ board, quietMoves }: Pick<Leg, 'board' | 'quietMoves'>): Board[] {
  let earlier = board;
  return quietMoves.toReversed().map((written) => {
    const [from, to] = written.split('-') as [Cell, Cell];
    earlier = applyMove(earlier, { from: to, to: from });
    return earlier;
  });
}

export function legResult(leg: Leg, variant: Variant): LegResult | undefined {
  const won = victory(leg.board, variant);
  if (won) return won;
  if (occursThirdTime(leg)) return { winner: null, reason: 'repetition' };
  if (leg.quietMoves.length >= QUIET_PLY_LIMIT) return { winner: null, reason: 'fifty-moves' };
  return undefined;
}

function occursThirdTime(leg: Leg): boolean {
  // A board comes back after two moves by each side, at the soonest.
  if (leg.quietMoves.length < 8) return false;
  return earlierBoards(leg).filter((board) => repeats(leg.board, board)).length >= 2;
}

/**
 * Whether two boards are the same. Only quiet moves lie between them, so their counts are equal.
 */
function repeats(board: Board, earlier: Board): boolean {
  return (
    board.toMove === earlier.toMove &&
    board.attackers.every((cell) => earlier.attackers.includes(cell)) &&
    board.defenders.every((cell) => earlier.defenders.includes(cell))
  );
}
