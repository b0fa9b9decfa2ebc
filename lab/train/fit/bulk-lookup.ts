import type { Board, Side } from '../../../games/ringo/rules';
import { sidesOf, type Cache } from '../../../cli/solve/cache';
import {
  nameOf,
  wordsOf,
  type Goal,
  type Tablebase,
} from '../../../cli/solve/retrograde/tablebase';
import { bitOf, successors, tablebaseOf } from '../../../cli/solve/values';

interface Questions {
  tablebase: Tablebase;
  toMove: Side;
  bits: number[];
  slots: number[];
}

/** Looks up millions of boards by reading each tablebase once, since single reads would wait on the disk. */
export class BulkLookup {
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
