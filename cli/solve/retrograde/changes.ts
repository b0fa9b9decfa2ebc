import { lowestBit } from '../../../games/ringo/bot/bits';
import type { RowCode } from './formations';
import type { Workspace } from './workspace';

/** Writes to the values for one side to move, and lists the bits that change in each row. */
export class Changes {
  /** With more changes than this, it is quicker to work out a whole row, so no more are listed. */
  static readonly LIMIT = 64;

  /** By row. A count above `LIMIT` only means many. */
  readonly counts: Int32Array;
  private readonly bits: Int32Array;

  constructor(
    private readonly space: Workspace,
    private readonly values: number,
  ) {
    this.counts = new Int32Array(space.formations.rows);
    this.bits = new Int32Array(space.formations.rows * Changes.LIMIT);
  }

  clear(): void {
    this.counts.fill(0);
  }

  markAll(): void {
    this.counts.fill(Changes.LIMIT + 1);
  }

  countIn(rows: readonly RowCode[]): number {
    let count = 0;
    for (const code of rows) count += this.counts[code >> 1];
    return count;
  }

  bitAt(row: number, index: number): number {
    return this.bits[row * Changes.LIMIT + index];
  }

  flip(row: number, bit: number): void {
    this.space.memory.ints[2 * this.space.offset(this.values, row) + (bit >> 5)] ^= 1 << bit;
    this.add(row, bit);
  }

  /** Replaces a row by the one at the offset `source`. */
  replaceRow(row: number, source: number): void {
    const { memory, layout } = this.space;
    const { ints } = memory;
    const target = this.space.offset(this.values, row);
    for (let index = 0; index < 2 * layout.length; index++) {
      let changed = ints[2 * target + index] ^ ints[2 * source + index];
      if (changed === 0) continue;
      for (; changed !== 0; changed &= changed - 1) {
        this.add(row, 32 * index + lowestBit(changed));
      }
      if (this.counts[row] > Changes.LIMIT) break;
    }
    if (this.counts[row] > 0) memory.words.copyWithin(target, source, source + layout.length);
  }

  private add(row: number, bit: number): void {
    const count = this.counts[row]++;
    if (count < Changes.LIMIT) this.bits[row * Changes.LIMIT + count] = bit;
  }
}
