/**
 * Exact search for short forced wins, under the standard rules. Unlike the bots' search it has no
 * evaluation and skips no move that could matter, so both its yes and its no are proofs.
 *
 * Draws are ignored: the fastest win never repeats a position, and is far shorter than fifty moves.
 */

import { ATTACKERS, Bitboard, DEFENDERS } from '../bot/bitboard';
import { count, sideways } from '../bot/bits';
import { JUMP, MOVE_CODES } from '../bot/move-codes';
import { applyMove, legalMoves, type Board, type RingoMove, type Variant } from '../rules';

export const STANDARD: Variant = { rings: 5, neutralLimit: false, neutralLeap: false };

const TABLE_BITS = 18;
/** An entry holds the whole position in three numbers, so a collision cannot give a wrong answer. */
const ENTRY_SIZE = 4;
const HASH_SALT = 0x2c1b3c6d;
/** More moves than any win that can be searched. */
const NEVER = 0xff;
const MOVE_STACK_SIZE = 4096;

/** Lengths count the winner's moves only: a win in 2 is a move, a reply and the winning move. */
export class Prover {
  /** How many positions it has visited in all. */
  visited = 0;

  /** For the side to move: the most moves known not to win, and the fewest known to win. */
  private readonly table = new Int32Array(ENTRY_SIZE << TABLE_BITS);
  private readonly stack = new Int16Array(MOVE_STACK_SIZE);
  /** How often each move has decided a position, for each side. Such moves are tried first. */
  private readonly successes = new Float64Array(2 * MOVE_CODES);

  /** The fewest moves in which the side to move forces a win, if that is at most `limit`. */
  winsIn(board: Board, limit: number): number | undefined {
    const bits = new Bitboard(board, STANDARD);
    if (bits.isLost()) return undefined;
    for (let moves = 1; moves <= limit; moves++) if (this.wins(bits, moves, 0)) return moves;
    return undefined;
  }

  /** The same for the side that has just moved. It is 0 if that side has won already. */
  losesIn(board: Board, limit: number): number | undefined {
    const bits = new Bitboard(board, STANDARD);
    for (let moves = 0; moves <= limit; moves++) if (this.loses(bits, moves, 0)) return moves;
    return undefined;
  }

  /** The moves that win within `moves`, themselves included. */
  winningMoves(board: Board, moves: number): RingoMove[] {
    return legalMoves(board, STANDARD).filter(
      (move) => this.losesIn(applyMove(board, move), moves - 1) !== undefined,
    );
  }

  /** The moves that put off a loss longest. Those that last beyond `limit` count as equal. */
  longestDefences(board: Board, limit: number): RingoMove[] {
    const moves = legalMoves(board, STANDARD);
    const lengths = moves.map((move) => this.winsIn(applyMove(board, move), limit) ?? NEVER);
    const longest = Math.max(...lengths);
    return moves.filter((_, index) => lengths[index] === longest);
  }

  /** A move that does not lose within `limit`, by preference a capture. There must be one. */
  escape(board: Board, limit: number): RingoMove {
    const moves = legalMoves(board, STANDARD);
    const found = [...moves.filter(({ captured }) => captured), ...moves].find(
      (move) => this.winsIn(applyMove(board, move), limit) === undefined,
    );
    if (!found) throw new Error(`Every move loses within ${limit}`);
    return found;
  }

  /**
   * Both sides' moves in the fastest win for the side to move, against the longest defence. It is
   * empty if there is no win within `limit`.
   */
  winningLine(board: Board, limit: number): RingoMove[] {
    const moves = this.winsIn(board, limit);
    if (moves === undefined) return [];
    const move = mostForcing(this.winningMoves(board, moves));
    if (moves === 1) return [move];
    const after = applyMove(board, move);
    const reply = mostForcing(this.longestDefences(after, moves - 1));
    return [move, reply, ...this.winningLine(applyMove(after, reply), moves - 1)];
  }

  /** Whether the side to move wins within `moves`. `top` is the stack's first free place. */
  private wins(board: Bitboard, moves: number, top: number): boolean {
    this.visited++;
    if (board.side === ATTACKERS && board.threatensToWin()) return true;
    if (moves === 1) return this.winsAtOnce(board, top);

    const known = this.table[this.entryOf(board)];
    let [failsIn, winsIn] = [known >> 8, known & NEVER];
    if (moves <= failsIn) return false;
    if (moves >= winsIn) return true;

    const end = board.generate(this.stack, top);
    let won = false;
    for (let index = top; index < end && !won; index++) {
      const move = this.pick(board, index, end);
      board.make(move);
      won = this.loses(board, moves - 1, end);
      board.unmake(move);
      if (won) this.reward(board, move, moves);
    }
    if (won) winsIn = moves;
    else failsIn = moves;
    this.table[this.entryOf(board)] = (failsIn << 8) | winsIn;
    return won;
  }

  /** Whether the side to move loses within `moves` of its opponent's, whatever it does. */
  private loses(board: Bitboard, moves: number, top: number): boolean {
    this.visited++;
    if (board.isLost()) return true;
    if (board.side === ATTACKERS && board.threatensToWin()) return false;
    if (moves === 0) return sidewaysRoom(board, board.side) === 0 && this.isBlocked(board, top);

    // Only a capture stops an attacker that is about to win.
    const end = board.threatensToWin()
      ? board.generateJumps(this.stack, top)
      : board.generate(this.stack, top);
    for (let index = top; index < end; index++) {
      const move = this.pick(board, index, end);
      board.make(move);
      const escapes = board.isLost() || !this.wins(board, moves, end);
      board.unmake(move);
      if (escapes) {
        this.reward(board, move, moves);
        return false;
      }
    }
    return true;
  }

  /** Apart from entering the castle. A step fills one cell, so it cannot block a side with two. */
  private winsAtOnce(board: Bitboard, top: number): boolean {
    const end =
      sidewaysRoom(board, board.side ^ DEFENDERS) > 1
        ? board.generateJumps(this.stack, top)
        : board.generate(this.stack, top);
    for (let index = top; index < end; index++) {
      const move = this.stack[index];
      board.make(move);
      const won = this.loses(board, 0, end);
      board.unmake(move);
      if (won) return true;
    }
    return false;
  }

  private isBlocked(board: Bitboard, top: number): boolean {
    return board.generate(this.stack, top) === top;
  }

  /** Brings the most promising of the moves from `index` on to `index`, and returns it. */
  private pick({ side }: Bitboard, index: number, end: number): number {
    const { stack, successes } = this;
    let best = index;
    let bestScore = -1;
    for (let other = index; other < end; other++) {
      const move = stack[other];
      const score = move >= JUMP ? Infinity : successes[(side >> 1) * MOVE_CODES + move];
      if (score <= bestScore) continue;
      best = other;
      bestScore = score;
    }
    const move = stack[best];
    stack[best] = stack[index];
    return (stack[index] = move);
  }

  private reward({ side }: Bitboard, move: number, moves: number): void {
    this.successes[(side >> 1) * MOVE_CODES + move] += moves * moves;
  }

  /** Where the table keeps what is known of a position. Another position there is dropped. */
  private entryOf(board: Bitboard): number {
    const { table } = this;
    const { bands, castle, side } = board;
    const at = (board.hash(HASH_SALT) >>> (30 - TABLE_BITS)) * ENTRY_SIZE;
    const inner = bands[0] | (castle << 24) | (side << 26);
    const outer = bands[1] | (bands[3] << 16);
    if (table[at + 1] !== inner || table[at + 2] !== bands[2] || table[at + 3] !== outer) {
      table[at] = NEVER;
      table[at + 1] = inner;
      table[at + 2] = bands[2];
      table[at + 3] = outer;
    }
    return at;
  }
}

/** To how many cells a side can step sideways. */
function sidewaysRoom(board: Bitboard, side: number): number {
  return (
    count(sideways(board.bands[side]) & board.innerFree()) +
    count(sideways(board.bands[side + 1]) & board.outerFree())
  );
}

/** Of equally good moves, a capture if there is one, since that is the move a reader asks about. */
export function mostForcing(moves: RingoMove[]): RingoMove {
  return moves.find(({ captured }) => captured) ?? moves[0];
}
