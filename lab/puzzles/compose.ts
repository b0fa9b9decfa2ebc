/**
 * Makes a puzzle of a position, if it is one. The tablebases prove that only one move keeps the result,
 * and the exact search finds the line and checks the tablebases on the way.
 */

import { createHash } from 'node:crypto';
import { ringOf } from '../../games/ringo/cells';
import { makeMove, makePosition } from '../../games/ringo/notation';
import { mostForcing, Prover, STANDARD } from '../../games/ringo/puzzles/prover';
import { boardOf, LONGEST_REFUTATION, type RingoPuzzle } from '../../games/ringo/puzzles/puzzle';
import { applyMove, legalMoves, type Board, type RingoMove } from '../../games/ringo/rules';
import { bestMoves, onlyMoveTo, rateMoves, type LookUp } from './results';
import { isSameMove, missRate, naturalMove } from './self-play';

/** In the player's moves. Each one more makes the search on a phone about four times as long. */
export const LONGEST_WIN = 8;
/** A deeper puzzle that starts with a capture which the weak bots find is really the puzzle that follows it. */
const OBVIOUS_DEPTH = 4;
const LEAST_MISS_RATE = 0.4;
const LONGEST_HOLD = 3;
/** With fewer, a guess is too likely to be right. */
const FEWEST_CHOICES = 5;

export interface Composed {
  puzzle: RingoPuzzle;
  /** How many moves ahead one must see: the length of the win, or of the slowest loss to avoid. */
  depth: number;
}

/** The only move that does not lose, and how many moves the slowest of the losses takes. */
interface OnlyMove {
  move: RingoMove;
  depth: number;
}

function isObvious(board: Board, move: RingoMove): boolean {
  return move.captured !== undefined && missRate(board, move) < LEAST_MISS_RATE;
}

/** Whether the side to move is close enough to its aim for a win to be short. A guess, for speed. */
function isNearEnd({ attackers, castle, toMove }: Board): boolean {
  if (toMove === 'defenders') return attackers.length + castle <= 3;
  const [first, second] = [...(castle ? [0] : []), ...attackers.map(ringOf)].sort((a, b) => a - b);
  return first + second <= 3;
}

function hasChoices(board: Board): boolean {
  return legalMoves(board, STANDARD).length >= FEWEST_CHOICES;
}

/** A move gives up its piece if the reply captures that piece. */
function countSacrifices(line: RingoMove[]): number {
  return line.filter((move, ply) => ply % 2 === 0 && line[ply + 1]?.captured === move.to).length;
}

function finish(
  board: Board,
  goal: RingoPuzzle['goal'],
  line: RingoMove[],
  depth: number,
): Composed {
  const position = makePosition(board, STANDARD.rings);
  const id = createHash('sha256').update(position).digest('hex').slice(0, 6);
  const missed = missRate(board, line[0]);
  const sacrifices = countSacrifices(line);
  const laterOnlyMoves = goal === 'hold' ? (line.length - 1) / 2 : 0;
  // Of the wins in one, which every bot finds, a newcomer sees the step into the castle first.
  const base = depth === 1 && line[0].captured ? 340 : 300;
  const estimate = base + 130 * depth + 450 * missed + 60 * sacrifices + 80 * laterOnlyMoves;
  const rating = 10 * Math.round(estimate / 10);
  const puzzle = { id, position, goal, line: line.map(makeMove), rating, sacrifices };
  return { puzzle, depth };
}

const prover = new Prover();

/**
 * A puzzle to win, proved by search alone: every other first move takes at least two moves longer,
 * if it wins at all. A win in one need only be the only one.
 */
export function composeFastestWin(
  board: Board,
  isWanted: (moves: number) => boolean,
): Composed | undefined {
  let longest = LONGEST_WIN;
  while (longest > 0 && !isWanted(longest)) longest--;
  const moves = isNearEnd(board) && hasChoices(board) && prover.winsIn(board, longest);
  if (!moves || !isWanted(moves)) return undefined;
  const limits = moves === 1 ? [moves] : [moves, moves + 1];
  if (limits.some((limit) => prover.winningMoves(board, limit).length > 1)) return undefined;
  const line = prover.winningLine(board, moves);
  if (moves > OBVIOUS_DEPTH && isObvious(board, line[0])) return undefined;
  return finish(board, 'win', line, moves);
}

export class Composer {
  readonly #lookUp;

  constructor(lookUp: LookUp) {
    this.#lookUp = lookUp;
  }

  /** A puzzle to win in 2 to `longest` moves. */
  win(board: Board, longest = LONGEST_WIN): Composed | undefined {
    const only = onlyMoveTo(['win'], board, this.#lookUp);
    if (!only || !hasChoices(board)) return undefined;
    // To prove that there is no deep win is slow, and a deep one must be worth asking anyway.
    const isQuick = prover.winsIn(board, Math.min(longest, OBVIOUS_DEPTH)) !== undefined;
    if (!isQuick && (longest <= OBVIOUS_DEPTH || !isNearEnd(board) || isObvious(board, only)))
      return undefined;
    const line = prover.winningLine(board, longest);
    if (line.length < 3) return undefined;

    const moves = (line.length + 1) / 2;
    const proved = prover.winningMoves(board, moves);
    if (proved.length !== 1 || !isSameMove(proved[0], only)) throw disagreement(board);
    return finish(board, 'win', line, moves);
  }

  /** A puzzle in which every move but one loses soon, though not all at once. */
  hold(board: Board): Composed | undefined {
    const first = this.#onlyMove(board);
    // With a win in sight, to ask only for a move that holds would mislead.
    if (!first || first.depth < 2 || prover.winsIn(board, LONGEST_REFUTATION)) return undefined;
    if (first.depth > OBVIOUS_DEPTH && isObvious(board, first.move)) return undefined;
    const line = [first.move];
    const seen = new Set([makePosition(board, STANDARD.rings)]);
    let after = applyMove(board, first.move);
    while (line.length < 2 * LONGEST_HOLD - 1) {
      const next = this.#hardestTry(after, seen);
      if (!next) break;
      line.push(next.reply, next.move);
      seen.add(makePosition(applyMove(after, next.reply), STANDARD.rings));
      after = applyMove(applyMove(after, next.reply), next.move);
    }
    return finish(board, 'hold', line, first.depth);
  }

  /** Completes a puzzle that is to be kept. */
  withRefutations(puzzle: RingoPuzzle): RingoPuzzle {
    if (puzzle.goal === 'hold') return puzzle;
    return { ...puzzle, refutations: this.#refutations(boardOf(puzzle)) };
  }

  #onlyMove(board: Board): OnlyMove | undefined {
    const only = onlyMoveTo(['win', 'draw'], board, this.#lookUp);
    if (!only || !hasChoices(board)) return undefined;
    let depth = 0;
    for (const move of legalMoves(board, STANDARD).filter((each) => !isSameMove(each, only))) {
      const losesIn = prover.winsIn(applyMove(board, move), LONGEST_REFUTATION);
      if (!losesIn) return undefined;
      depth = Math.max(depth, losesIn);
    }
    if (prover.winsIn(applyMove(board, only), LONGEST_REFUTATION)) throw disagreement(board);
    return { move: only, depth };
  }

  /** Of the opponent's best replies, the one that again leaves one move, and the hardest to see. */
  #hardestTry(board: Board, seen: Set<string>): (OnlyMove & { reply: RingoMove }) | undefined {
    const tries = bestMoves(rateMoves(board, this.#lookUp)).flatMap((reply) => {
      const after = applyMove(board, reply);
      const only = !seen.has(makePosition(after, STANDARD.rings)) && this.#onlyMove(after);
      return only ? [{ reply, ...only }] : [];
    });
    return tries.sort((one, other) => other.depth - one.depth).at(0);
  }

  /** A wrong move that loses soon needs no entry: the page finds that line itself. */
  #refutations(board: Board): Record<string, string> {
    const refutations: Record<string, string> = {};
    for (const { move, result } of rateMoves(board, this.#lookUp)) {
      const after = applyMove(board, move);
      if (result === 'win' || prover.winsIn(after, LONGEST_REFUTATION)) continue;
      const replies = bestMoves(rateMoves(after, this.#lookUp));
      const natural = naturalMove(after);
      const reply = replies.find((each) => isSameMove(each, natural)) ?? mostForcing(replies);
      const key = makeMove(reply);
      refutations[key] = `${refutations[key] ?? ''} ${makeMove(move)}`.trim();
    }
    return refutations;
  }
}

function disagreement(board: Board): Error {
  return new Error(`The tables and the search disagree at ${makePosition(board, STANDARD.rings)}`);
}
