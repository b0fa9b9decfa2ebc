/** Looks boards up in the solved tablebases. */

import { CASTLE } from '../../games/ringo/cells';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { applyMove, legalMoves, victory, type Board, type Side } from '../../games/ringo/rules';
import { sidesOf, type Cache } from './cache';
import { formationsOf, sliceOf, type Formation } from './retrograde/formations';
import { CASTLE_INDEX, CELLS, indexOf } from './retrograde/grid';
import { mirrorBit, placementsOf, type Placement } from './retrograde/placements';
import { findTablebase, isExact, type Goal, type Tablebase } from './retrograde/tablebase';

/** The narrowest limit on six or seven attackers under which they win from the start. */
export const PROOF_SPREAD = 3;

export function boardOf(formation: Formation, placement: Placement, toMove: Side): Board {
  const outside = formation.filter((cell) => cell !== CASTLE_INDEX);
  return {
    attackers: outside.map((cell) => CELLS[cell]),
    defenders: placement.map((cell) => CELLS[cell]),
    castle: formation.length - outside.length,
    toMove,
  };
}

/** The result with best play, for the attackers. */
export type Value = 'win' | 'draw' | 'loss';

function formationOf(board: Board): Formation {
  return [...board.attackers, ...Array<typeof CASTLE>(board.castle).fill(CASTLE)].map(indexOf);
}

/** The tablebase that answers for a board, or the answer if none is needed. */
export function tablebaseOf(board: Board, goal: Goal, spread = PROOF_SPREAD): Tablebase | boolean {
  const slice = sliceOf(formationOf(board));
  return findTablebase({ goal, slice, defenders: board.defenders.length, spread });
}

/** Whether the whole solution can also prove that the attackers do not win a board. */
export function hasExactValue(board: Board): boolean {
  const tablebase = tablebaseOf(board, 'win');
  return typeof tablebase !== 'boolean' && isExact(tablebase);
}

/** A board's place among the bits of its tablebase's rows. */
export function bitOf(board: Board, tablebase: Tablebase): number {
  const placements = placementsOf(tablebase.defenders);
  const code = formationsOf(tablebase.slice).codeOf(formationOf(board));
  const bit = placements.bitOf(board.defenders.map(indexOf));
  const { layout } = placements;
  return 64 * layout.length * (code >> 1) + (code & 1 ? mirrorBit(bit, layout) : bit);
}

export function successors(board: Board): Board[] {
  return legalMoves(board, STANDARD).map((move) => applyMove(board, move));
}

/** All answers are for a board on which the count toward the fifty-move draw starts afresh. */
export class Values {
  private readonly byte = new Uint8Array(1);

  constructor(readonly cache: Cache) {}

  /** Whether the attackers can force a goal, if need be keeping within `spread` rings. */
  reaches(board: Board, goal: Goal, spread = PROOF_SPREAD): boolean {
    const tablebase = tablebaseOf(board, goal, spread);
    if (typeof tablebase === 'boolean') return tablebase;
    if (!sidesOf(tablebase).includes(board.toMove)) {
      return successors(board).some((next) => this.reaches(next, goal, spread));
    }
    const bit = bitOf(board, tablebase);
    this.cache.readRows(tablebase, board.toMove, this.byte, Math.floor(bit / 8));
    return (this.byte[0] & (1 << (bit % 8))) !== 0;
  }

  /** Whether the attackers win, where the tablebases of the whole solution prove it either way. */
  wins(board: Board): boolean | undefined {
    const won = victory(board, STANDARD);
    if (won) return won.winner === 'attackers';
    if (this.reaches(board, 'win')) return true;
    return hasExactValue(board) ? false : undefined;
  }

  /** For a board with up to five attackers. */
  valueOf(board: Board): Value {
    if (this.reaches(board, 'win')) return 'win';
    return this.reaches(board, 'hold') ? 'draw' : 'loss';
  }
}
