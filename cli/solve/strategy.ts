/**
 * How the attackers turn a proved win into a won game. Keeping the win is not enough, since they
 * could step sideways for ever: they head for the nearest winning capture or step inward.
 */

import { lowestBit } from '../../games/ringo/bot/bits';
import { ringOf } from '../../games/ringo/cells';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { applyMove, legalMoves, type Board, type RingoMove } from '../../games/ringo/rules';
import type { Memory } from './retrograde/memory';
import { solveTablebase } from './retrograde/solve-tablebase';
import { wordsOf, type Tablebase } from './retrograde/tablebase';
import { Workspace, type SolvedTablebases } from './retrograde/workspace';
import { bitOf, type Values } from './values';

/** The files hold no distances. Up to this many sideways steps are found by looking ahead. */
const LOOKAHEAD = 2;

/** The first move of the quickest way out of the board's tablebase, if that is near. */
export function findNearMove(board: Board, values: Values): RingoMove | undefined {
  const wins = (next: Board): boolean => values.reaches(next, 'win');
  function findWithin(from: Board, steps: number): RingoMove | undefined {
    return legalMoves(from, STANDARD).find((move) => {
      if (isExit(move)) return wins(applyMove(from, move));
      const next = applyMove(from, move);
      if (steps === 0 || !wins(next)) return false;
      return legalMoves(next, STANDARD).every(
        (reply) => reply.captured || findWithin(applyMove(next, reply), steps - 1),
      );
    });
  }
  for (let steps = 0; steps <= LOOKAHEAD; steps++) {
    const move = findWithin(board, steps);
    if (move) return move;
  }
  return undefined;
}

function isExit({ from, to, captured }: RingoMove): boolean {
  return captured !== undefined || ringOf(to) < ringOf(from);
}

/** For each position of one tablebase with the defenders to move, the sweep in which it was won. */
export class Distances {
  private readonly sweeps: Uint8Array;

  /** Solves the tablebase again, and watches it change. */
  constructor(
    private readonly tablebase: Tablebase,
    memory: Memory,
    solved: SolvedTablebases,
  ) {
    const space = new Workspace(tablebase, memory, solved);
    const start = 2 * space.values.defenders;
    const now = memory.ints.subarray(start, start + 2 * wordsOf(tablebase));
    const before = new Int32Array(now.length);
    const sweeps = (this.sweeps = new Uint8Array(32 * now.length));
    solveTablebase(space, (sweep) => {
      for (let index = 0; index < now.length; index++) {
        for (let won = now[index] ^ before[index]; won !== 0; won &= won - 1) {
          sweeps[32 * index + lowestBit(won)] = sweep;
        }
      }
      before.set(now);
    });
  }

  /** The sideways step to the position that was won earliest. The board must have no winning exit. */
  bestStep(board: Board): RingoMove {
    const sweepOf = (move: RingoMove): number =>
      this.sweeps[bitOf(applyMove(board, move), this.tablebase)] || Infinity;
    return legalMoves(board, STANDARD)
      .filter((move) => !isExit(move))
      .reduce((best, move) => (sweepOf(move) < sweepOf(best) ? move : best));
  }
}
