import { DEFENDERS } from './bitboard';
import { CAPTURED, MOVE_CODES, NO_MOVE, NOWHERE } from './move-codes';
import { MAX_PLY } from './scores';

const HISTORY_LIMIT = 1 << 14;
const KILLER = HISTORY_LIMIT + 1;
const CAPTURE = KILLER + 1;
const HASH_MOVE = CAPTURE + 1;

/** A move needs a piece and a free cell, and each is in at most four moves: 48 / 2 × 4. */
const MAX_MOVES = 96;

/** The moves of every ply on the search's path, handed out with the most promising first. */
export class MoveStack {
  readonly moves = new Int16Array(MAX_PLY * MAX_MOVES);
  private readonly ranks = new Int16Array(MAX_PLY * MAX_MOVES);
  /** For each ply, the quiet move that last refuted a sibling position. */
  private readonly killers = new Int16Array(MAX_PLY).fill(NO_MOVE);
  /** For each side and move, how well it has done anywhere in this search. */
  private readonly history = new Int16Array(2 * MOVE_CODES);

  rank(start: number, end: number, side: number, ply: number, hashMove: number): void {
    const { moves, ranks, history } = this;
    const killer = this.killers[ply];
    const offset = side === DEFENDERS ? MOVE_CODES : 0;
    for (let index = start; index < end; index++) {
      const move = moves[index];
      if (move === hashMove) ranks[index] = HASH_MOVE;
      else if (CAPTURED[move] !== NOWHERE) ranks[index] = CAPTURE;
      else ranks[index] = move === killer ? KILLER : history[offset + move];
    }
  }

  /** Swaps the best remaining move to `index`. A cut-off usually makes a full sort needless. */
  pick(index: number, end: number): number {
    const { moves, ranks } = this;
    let best = index;
    for (let other = index + 1; other < end; other++) if (ranks[other] > ranks[best]) best = other;
    const move = moves[best];
    moves[best] = moves[index];
    ranks[best] = ranks[index];
    moves[index] = move;
    return move;
  }

  /** Records that the move at `index` caused a cut-off, and that those tried before it did not. */
  reward(start: number, index: number, side: number, ply: number, depth: number): void {
    const { moves, history } = this;
    if (CAPTURED[moves[index]] !== NOWHERE) return;
    this.killers[ply] = moves[index];
    const offset = side === DEFENDERS ? MOVE_CODES : 0;
    const bonus = Math.min(16 * depth * depth, 2048);
    for (let tried = start; tried <= index; tried++) {
      const slot = offset + moves[tried];
      const fading = ((history[slot] * bonus) / HISTORY_LIMIT) | 0;
      history[slot] += (tried === index ? bonus : -bonus) - fading;
    }
  }
}
