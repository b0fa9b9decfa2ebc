/** Boards with their values from the tables, packed for training. */

import type { Random } from '../../../games/random';
import {
  ALWAYS,
  CELLS,
  DEFENDERS_TO_MOVE,
  headOf,
  IN_CASTLE,
} from '../../../games/ringo/bot/network';
import { ringOf } from '../../../games/ringo/cells';
import { applyMove, legalMoves, victory, type Board } from '../../../games/ringo/rules';
import { showProgress } from '../../arena/progress';
import type { Cache } from '../cache';
import { isHeldOut, pick, playBoards, randomBoard } from '../games';
import { indexOf } from '../retrograde/grid';
import { ALWAYS_EXACT } from '../retrograde/table';
import { hasExactValue, STANDARD } from '../values';
import { BulkLookup } from './bulk-lookup';

/** A sample's bytes: its head, its two targets, how many inputs it has, and those inputs. */
export const SAMPLE_BYTES = 18;
export const [HEAD, WIN_TARGET, HOLD_TARGET, INPUT_COUNT, FIRST_INPUT] = [0, 1, 2, 3, 4];
/** A target is a chance in percent, or this. */
export const UNKNOWN = 255;

/** Where six or seven attackers have no proved win, they more often than not have one all the same. */
const UNPROVED = 70;
const QUICK_BOT = { positions: 400, depth: 4, quiescence: true, error: 50 };
/** The random moves made from each board of a game. A search looks mostly at boards like these. */
const WALKS = 2;
const WALK_PLIES = 5;
/** Boards with pieces anywhere, for each board of a game. */
const RANDOM_BOARDS = 3;

export function makeSamples(cache: Cache, count: number, random: Random): Uint8Array {
  const samples = new Uint8Array(count * SAMPLE_BYTES);
  const wins = new BulkLookup('win', count);
  const holds = new BulkLookup('hold', count);
  let made = 0;
  for (const board of boards(random)) {
    if (isHeldOut(board) || isDecided(board)) continue;
    const isSmall = board.attackers.length + board.castle <= ALWAYS_EXACT;
    const targets = [hasExactValue(board) ? 0 : UNPROVED, isSmall ? 0 : UNKNOWN];
    samples.set(pack(board, targets), SAMPLE_BYTES * made);
    for (const each of withoutLaggards(board)) wins.add(each, made);
    if (isSmall) holds.add(board, made);
    if (++made === count) break;
    if (made % 10_000 === 0) showProgress(made / 10_000, Math.ceil(count / 10_000), 'samples');
  }

  const [won, held] = [wins.answer(cache), holds.answer(cache)];
  for (let index = 0; index < count; index++) {
    if (won[index]) samples[SAMPLE_BYTES * index + WIN_TARGET] = 100;
    if (won[index] || held[index]) samples[SAMPLE_BYTES * index + HOLD_TARGET] = 100;
  }
  return samples;
}

function* boards(random: Random): Generator<Board> {
  for (;;) {
    for (const played of playBoards(QUICK_BOT, random)) {
      yield played;
      for (let walk = 0; walk < WALKS; walk++) yield* walkFrom(played, random);
      for (let extra = 0; extra < RANDOM_BOARDS; extra++) yield randomBoard(random);
    }
  }
}

function* walkFrom(start: Board, random: Random): Generator<Board> {
  for (let ply = 0, board = start; ply < WALK_PLIES; ply++) {
    const moves = legalMoves(board, STANDARD);
    if (moves.length === 0) return;
    yield (board = applyMove(board, pick(moves, random)));
  }
}

/** The search needs no estimate once the game is over, or an attacker is about to end it. */
function isDecided(board: Board): boolean {
  const threatens = board.castle > 0 && board.attackers.some((cell) => ringOf(cell) === 1);
  return threatens || victory(board, STANDARD) !== undefined;
}

/**
 * The board, and until one has an exact value, the same without its outermost attacker. One who
 * lags behind is seldom in the way, so if the others win, the board is taken to be won.
 */
function withoutLaggards(board: Board): Board[] {
  if (hasExactValue(board)) return [board];
  const attackers = board.attackers.toSorted((a, b) => ringOf(a) - ringOf(b)).slice(0, -1);
  return [board, ...withoutLaggards({ ...board, attackers })];
}

function pack({ attackers, defenders, castle, toMove }: Board, targets: number[]): number[] {
  const inputs = [
    ALWAYS,
    ...attackers.map(indexOf),
    ...defenders.map((cell) => CELLS + indexOf(cell)),
  ];
  if (castle > 0) inputs.push(IN_CASTLE);
  if (toMove === 'defenders') inputs.push(DEFENDERS_TO_MOVE);
  const head = headOf(attackers.length + castle, defenders.length, toMove === 'defenders');
  return [head, ...targets, inputs.length, ...inputs];
}
