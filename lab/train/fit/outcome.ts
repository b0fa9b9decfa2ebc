/** The outcome network's samples: boards with their exact values. */

import { pick, type Random } from '../../../games/random';
import { OUTCOME_ATTACKERS, outcomeHead } from '../../../games/ringo/bot/estimator';
import { ringOf } from '../../../games/ringo/cells';
import { STANDARD } from '../../../games/ringo/puzzles/prover';
import { applyMove, legalMoves, victory, type Board, type Side } from '../../../games/ringo/rules';
import { showProgress } from '../../../cli/progress';
import { sidesOf, type Cache } from '../../../cli/solve/cache';
import {
  nameOf,
  wordsOf,
  type Goal,
  type Tablebase,
} from '../../../cli/solve/retrograde/tablebase';
import { bitOf, successors, tablebaseOf } from '../../../cli/solve/values';
import { isHeldOut, playBoards, randomBoard } from '../boards';
import { FIRST_TARGET, makeSample, SAMPLE_LENGTH } from './samples';
import type { Recipe } from './train';

export const OUTCOME_RECIPE: Recipe = {
  units: 64,
  heads: outcomeHead(OUTCOME_ATTACKERS + 1, 1, false),
  outputs: 2,
  epochs: 14,
  inputRate: 0.004,
  outputRate: 0.02,
};

const QUICK_BOT = { positions: 400, depth: 4, quiescence: true, error: 50 };
/** The random moves made from each board of a game. A search looks mostly at boards like these. */
const WALKS = 2;
const WALK_PLIES = 5;
/** Boards with pieces anywhere, for each board of a game. */
const RANDOM_BOARDS = 3;

export function outcomeSamples(cache: Cache, count: number, random: Random): Float32Array {
  const samples = new Float32Array(count * SAMPLE_LENGTH);
  const lookups = [new BulkLookup('win', count), new BulkLookup('hold', count)];
  let made = 0;
  for (const board of boards(random)) {
    if (isHeldOut(board) || isDecided(board)) continue;
    const { attackers, castle, defenders, toMove } = board;
    const head = outcomeHead(attackers.length + castle, defenders.length, toMove === 'defenders');
    samples.set(makeSample(board, head), SAMPLE_LENGTH * made);
    for (const lookup of lookups) lookup.add(board);
    showProgress(++made, count, 'of the samples');
    if (made === count) break;
  }
  lookups.forEach((lookup, output) => {
    lookup.answer(cache).forEach((reached, index) => {
      samples[SAMPLE_LENGTH * index + FIRST_TARGET + output] = reached;
    });
  });
  return samples;
}

function* boards(random: Random): Generator<Board> {
  for (;;) {
    for (const played of playBoards(QUICK_BOT, random)) {
      if (played.attackers.length + played.castle > OUTCOME_ATTACKERS) continue;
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

interface Questions {
  tablebase: Tablebase;
  toMove: Side;
  bits: number[];
  slots: number[];
}

/** Looks up millions of boards by reading each tablebase once, since single reads would wait on the disk. */
class BulkLookup {
  private readonly questions = new Map<string, Questions>();
  private readonly answers: Uint8Array;
  private added = 0;

  constructor(
    private readonly goal: Goal,
    slots: number,
  ) {
    this.answers = new Uint8Array(slots);
  }

  add(board: Board): void {
    this.ask(board, this.added++);
  }

  /** A slot's answer is 1 if the attackers reach the goal on any board that was asked for it. */
  private ask(board: Board, slot: number): void {
    const tablebase = tablebaseOf(board, this.goal);
    const { toMove } = board;
    if (typeof tablebase === 'boolean') this.answers[slot] |= Number(tablebase);
    else if (!sidesOf(tablebase).includes(toMove))
      successors(board).forEach((next) => this.ask(next, slot));
    else {
      const key = `${nameOf(tablebase)} ${toMove}`;
      const questions = this.questions.get(key) ?? { tablebase, toMove, bits: [], slots: [] };
      this.questions.set(key, questions);
      questions.bits.push(bitOf(board, tablebase));
      questions.slots.push(slot);
    }
  }

  /** For each board, in the order in which they were added, 1 if the attackers reach the goal. */
  answer(cache: Cache): Uint8Array {
    const all = [...this.questions.values()];
    const bytes = new Uint8Array(
      8 * Math.max(0, ...all.map(({ tablebase }) => wordsOf(tablebase))),
    );
    for (const { tablebase, toMove, bits, slots } of all) {
      cache.readRows(tablebase, toMove, bytes.subarray(0, 8 * wordsOf(tablebase)));
      bits.forEach((bit, index) => {
        this.answers[slots[index]] |= (bytes[Math.floor(bit / 8)] >> (bit % 8)) & 1;
      });
    }
    return this.answers;
  }
}
