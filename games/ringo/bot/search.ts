import { earlierBoards, QUIET_PLY_LIMIT, type Leg } from '../leg';
import type { Variant } from '../rules';
import { ATTACKERS, Bitboard, DEFENDERS } from './bitboard';
import { Estimator, FEATURES_ONLY, hasNetworks, type Mix } from './estimator';
import { CAPTURED, isInward, isLeap, NO_MOVE, NOWHERE } from './move-codes';
import { MoveStack } from './ordering';
import { isProven, MAX_ESTIMATE, MAX_PLY, WIN } from './scores';
import {
  AT_LEAST,
  AT_MOST,
  boundOf,
  depthOf,
  EXACT,
  makeEntry,
  MISS,
  moveOf,
  scoreOf,
  TranspositionTable,
} from './transpositions';
import type { Weights } from './weights';

const KEY_SALT = 0x2c1b3c6d;
const ADDRESS_SALT = 0x297a2d39;

/** How far a position's estimate may be expected to fall for each ply searched. */
const MARGIN_PER_PLY = 120;
const FUTILE_DEPTH = 3;
/** With fewer attackers, having to move is often what loses, and quiet moves decide the game. */
const SELECTIVE_ATTACKERS = 6;

export interface SearchSettings {
  /** The search stops once it has visited this many positions. */
  positions: number;
  /** Whether it plays out captures and castle threats at its horizon. */
  quiescence: boolean;
  /** What a drawn leg is worth to the attackers. */
  drawScore: number;
  weights: Weights;
  /** By default, and on boards that the networks do not cover, the features count alone. */
  mix?: Mix;
  /** Whether it skips unpromising lines while the board is full. A proved result stays proved. */
  selective?: boolean;
}

/** Alpha-beta from one position. Scores are for the side to move. */
export class Search {
  readonly board: Bitboard;
  visited = 0;

  private readonly settings: SearchSettings;
  private readonly estimator: Estimator;
  private readonly table: TranspositionTable;
  /** Boards that the networks have estimated, since asking them again costs more than looking up. */
  private readonly estimates: TranspositionTable | undefined;
  private readonly stack = new MoveStack();
  /** The keys of the game's positions that could recur, then of those on the search's path. */
  private readonly keys: Int32Array;
  private readonly rootIndex: number;
  /** For each ply on the path, how many quiet moves in a row led up to it. */
  private readonly quietRuns = new Uint8Array(MAX_PLY + 1);

  constructor(leg: Leg, variant: Variant, settings: SearchSettings) {
    this.board = new Bitboard(leg.board, variant);
    this.settings = settings;
    const mix = hasNetworks(leg.board, variant) ? settings.mix : undefined;
    this.estimator = new Estimator(settings.weights, mix ?? FEATURES_ONLY);
    this.table = new TranspositionTable(settings.positions);
    const asksNetworks = mix !== undefined && mix.outcome + mix.pace > 0;
    this.estimates = asksNetworks ? new TranspositionTable(settings.positions) : undefined;
    this.rootIndex = this.quietRuns[0] = leg.quietMoves.length;
    this.keys = new Int32Array(this.rootIndex + MAX_PLY + 1);
    for (const [back, board] of [leg.board, ...earlierBoards(leg)].entries()) {
      this.keys[this.rootIndex - back] = new Bitboard(board, variant).hash(KEY_SALT);
    }
  }

  /** Whether the budget is spent. Scores returned after that must be ignored. */
  get exhausted(): boolean {
    return this.visited > this.settings.positions;
  }

  rootMoves(): number[] {
    return [...this.stack.moves.subarray(0, this.board.generate(this.stack.moves, 0))];
  }

  /** Whether a root move brings back a position of the game. */
  repeats(move: number): boolean {
    this.board.make(move);
    const key = this.board.hash(KEY_SALT);
    this.board.unmake(move);
    return this.keys.subarray(0, this.rootIndex).includes(key);
  }

  drawScore(): number {
    return this.board.side === ATTACKERS ? this.settings.drawScore : 0 - this.settings.drawScore;
  }

  /**
   * The score of a move at `ply`, searched `depth` plies further. `top` is the stack's first free
   * place.
   */
  scoreMove(move: number, depth: number, alpha: number, beta: number, ply = 0, top = 0): number {
    const { board } = this;
    this.quietRuns[ply + 1] = this.isProgress(move) ? 0 : this.quietRuns[ply] + 1;
    board.make(move);
    // Unlike `-x`, `0 - x` is never -0, which would turn the engine's integers into floats.
    const score = 0 - this.search(depth, 0 - beta, 0 - alpha, ply + 1, top);
    board.unmake(move);
    return score;
  }

  private search(depth: number, alpha: number, beta: number, ply: number, top: number): number {
    const { board } = this;
    this.visited++;
    if (board.isLost()) return ply - WIN;
    if (this.isDrawn(ply)) return this.drawScore();
    if (this.exhausted || ply === MAX_PLY - 2) return this.estimate(ply);
    if (board.threatensToWin()) {
      if (board.side === ATTACKERS) return WIN - ply - 1;
      if (this.settings.quiescence) return this.defendCastle(depth, alpha, beta, ply, top);
    }
    if (depth <= 0) return this.quiesce(alpha, beta, ply, top);
    // No line from here beats a win already found nearer the root.
    if (alpha >= WIN - ply - 1) return alpha;
    if (beta <= ply - WIN) return beta;

    const key = (this.keys[this.rootIndex + ply] = board.hash(KEY_SALT));
    const address = board.hash(ADDRESS_SALT);
    const entry = this.table.find(address, key);
    if (entry !== MISS && depthOf(entry) >= depth) {
      const score = scoreOf(entry, ply);
      const needed = score >= beta ? AT_LEAST : score <= alpha ? AT_MOST : EXACT;
      if ((boundOf(entry) & needed) === needed) return score;
    }

    // Reverse futility pruning: this near the horizon, a large lead is assumed to hold.
    if (depth <= FUTILE_DEPTH && beta - alpha === 1 && !isProven(beta)) {
      const floor = this.estimate(ply) - MARGIN_PER_PLY * depth;
      if (floor >= beta) return floor;
    }

    const selective =
      this.settings.selective === true &&
      beta - alpha === 1 &&
      !isProven(beta) &&
      board.attackers + board.castle >= SELECTIVE_ATTACKERS;
    if (selective && this.holdsAfterPass(depth, beta, ply, top)) return beta;

    const { stack } = this;
    const end = board.generate(stack.moves, top);
    let bestMove = entry === MISS ? NO_MOVE : moveOf(entry);
    let best = ply - WIN;
    stack.rank(top, end, board.side, ply, bestMove);
    for (let index = top; index < end && best < beta; index++) {
      const move = stack.pick(index, end);
      // Late-move pruning: near the horizon, only the first few quiet moves are tried.
      const isLate = selective && index - top >= 2 + depth * depth;
      if (isLate && !isProven(best) && !this.isProgress(move)) continue;
      const floor = Math.max(alpha, best);
      // Later moves are expected to be worse, which a narrow and shallower search shows cheaply.
      const cut = isProven(floor) ? 0 : reduction(move, index - top, depth);
      const screened = index > top && (cut > 0 || beta > floor + 1);
      let score = screened
        ? this.scoreMove(move, depth - 1 - cut, floor, floor + 1, ply, end)
        : WIN;
      if (score > floor) score = this.scoreMove(move, depth - 1, floor, beta, ply, end);
      best = Math.max(best, score);
      if (score > floor) bestMove = move;
      if (score >= beta) stack.reward(top, index, board.side, ply, depth);
    }
    const bound = best >= beta ? AT_LEAST : best <= alpha ? AT_MOST : EXACT;
    this.table.store(address, key, makeEntry(bestMove, bound, depth, best, ply));
    return best;
  }

  private isProgress(move: number): boolean {
    return CAPTURED[move] !== NOWHERE || (this.board.side === ATTACKERS && isInward(move));
  }

  /** Null-move pruning: a side that reaches `beta` even without a move is assumed to with one. */
  private holdsAfterPass(depth: number, beta: number, ply: number, top: number): boolean {
    if (depth < 3 || this.estimate(ply) < beta) return false;
    this.quietRuns[ply + 1] = 0;
    this.board.side ^= DEFENDERS;
    const score = 0 - this.search(depth - 3 - (depth >> 2), 0 - beta, 1 - beta, ply + 1, top);
    this.board.side ^= DEFENDERS;
    return score >= beta;
  }

  /** The defenders must capture or lose. Captures are few, so searching them uses no depth. */
  private defendCastle(
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    top: number,
  ): number {
    const end = this.board.generateJumps(this.stack.moves, top);
    return this.bestOf(ply + 2 - WIN, depth, alpha, beta, ply, top, end);
  }

  /** Quiescence search: follows captures and castle threats, unless the estimate is better. */
  private quiesce(alpha: number, beta: number, ply: number, top: number): number {
    const { board, stack } = this;
    const standPat = this.estimate(ply);
    if (standPat >= beta || !this.settings.quiescence) return standPat;
    let end = board.generateJumps(stack.moves, top);
    if (board.side === ATTACKERS) end = board.generateCastleThreats(stack.moves, end);
    return this.bestOf(standPat, 0, alpha, beta, ply, top, end);
  }

  private bestOf(
    fallback: number,
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    top: number,
    end: number,
  ): number {
    let best = fallback;
    for (let index = top; index < end && best < beta; index++) {
      const move = this.stack.moves[index];
      if (isLeap(move)) continue;
      best = Math.max(best, this.scoreMove(move, depth, Math.max(alpha, best), beta, ply, end));
    }
    return best;
  }

  /**
   * An advantage fades as the fifty-move draw nears, which urges the side ahead to make progress.
   */
  private estimate(ply: number): number {
    const faded = (this.boardEstimate() * (256 - this.quietRuns[ply])) >> 8;
    const score = Math.max(-MAX_ESTIMATE, Math.min(faded, MAX_ESTIMATE));
    return this.board.side === ATTACKERS ? score : 0 - score;
  }

  private boardEstimate(): number {
    const { board, estimates } = this;
    if (!estimates) return this.estimator.estimate(board);
    const key = board.hash(KEY_SALT);
    const address = board.hash(ADDRESS_SALT);
    const entry = estimates.find(address, key);
    if (entry !== MISS) return entry >> 1;
    const estimate = this.estimator.estimate(board);
    // The low bit tells an estimate of 0 from a miss.
    estimates.store(address, key, (estimate << 1) | 1);
    return estimate;
  }

  /**
   * Whether the position is a draw. One repetition within the search counts, since it could be
   * forced again. A position from before the search must have occurred twice already.
   */
  private isDrawn(ply: number): boolean {
    const run = this.quietRuns[ply];
    if (run < 4) return false;
    if (run >= QUIET_PLY_LIMIT) return true;
    const key = this.board.hash(KEY_SALT);
    let seen = 0;
    for (let back = 4; back <= run; back += 2) {
      if (this.keys[this.rootIndex + ply - back] === key && (back < ply || ++seen === 2))
        return true;
    }
    return false;
  }
}

/** Late-move reduction: the plies taken off a move's first search, after `tried` other moves. */
function reduction(move: number, tried: number, depth: number): number {
  if (tried < 3 || depth < 3 || CAPTURED[move] !== NOWHERE) return 0;
  return 1 + ((tried * depth) >> 5);
}
