/**
 * One thread's memory, and the loops over it that take nearly all of the solver's time.
 *
 * A row holds one formation, with a bit for each placement. That suits the attackers' moves, which
 * combine whole rows. The defenders' moves go from bit to bit, so for them a block of 64 rows is
 * transposed: each word then holds one placement, with a lane for each formation.
 *
 * The loops are written for V8, which compiles BigInt arithmetic to machine words only if the result
 * is cut to 64 bits at once, shifts are by constants, and no BigInt is carried around a loop. They
 * share one closure because a typed array that is a constant of it is two to three times as quick.
 */

import {
  layoutOf,
  MAX_DEFENDERS,
  STEPS_PER_PLACEMENT,
  type BitPairs,
  type RowLayout,
} from './placements';

/** Twice the offset of a row in `words`, plus 1 if it must be read in mirror image. */
export type RowAddress = number;

/** The most that a `RowAddress` can reach as a small integer: 4.3 GB. */
export const MAX_WORDS = 2 ** 29;
export const LANES = 64;
export const LONGEST_ROW = layoutOf(MAX_DEFENDERS).length;
export const ALL_ONES = 0xffff_ffff_ffff_ffffn;

export type Memory = ReturnType<typeof createMemory>;

export function createMemory(size: number) {
  const words = new BigUint64Array(size);
  const ints = new Int32Array(words.buffer);
  const input = new BigUint64Array(LANES * LONGEST_ROW);
  const output = new BigUint64Array(LANES * LONGEST_ROW);
  const tile = new BigUint64Array(LANES);
  const laneMask = new BigUint64Array(1);
  const sources = new Int32Array(LANES);

  /** Points `sources` at one part of each row. In a mirrored row it lies `mirrorOffset` further on. */
  function aim(rows: readonly RowAddress[], mirrorOffset: number): void {
    for (let lane = 0; lane < rows.length; lane++) {
      sources[lane] = (rows[lane] >> 1) + (rows[lane] & 1) * mirrorOffset;
    }
  }

  /** Takes three rows at a time, to write the target less often. Taking one twice does no harm. */
  function orPart(target: number, count: number, start: number, end: number): void {
    for (let lane = 0; lane < count; lane += 3) {
      const first = sources[lane];
      const second = sources[Math.min(lane + 1, count - 1)];
      const third = sources[Math.min(lane + 2, count - 1)];
      for (let word = start; word < end; word++) {
        words[target + word] |= words[first + word] | words[second + word] | words[third + word];
      }
    }
  }

  /** Exchanges the `mask` bits of the word at `high` with those `shift` higher in the one at `low`. */
  function exchange(low: number, high: number, shift: bigint, mask: bigint): void {
    const one = tile[low];
    const other = tile[high];
    const difference = BigInt.asUintN(64, ((one >> shift) ^ other) & mask);
    tile[low] = one ^ (difference << shift);
    tile[high] = other ^ difference;
  }

  /** Transposes 64 × 64 bits, by exchanging ever smaller squares across the diagonal. */
  function transposeTile(): void {
    for (let i = 0; i < 32; i++) exchange(i, i + 32, 32n, 0x0000_0000_ffff_ffffn);
    for (let i = 0; i < 64; i = (i + 17) & ~16) exchange(i, i + 16, 16n, 0x0000_ffff_0000_ffffn);
    for (let i = 0; i < 64; i = (i + 9) & ~8) exchange(i, i + 8, 8n, 0x00ff_00ff_00ff_00ffn);
    for (let i = 0; i < 64; i = (i + 5) & ~4) exchange(i, i + 4, 4n, 0x0f0f_0f0f_0f0f_0f0fn);
    for (let i = 0; i < 64; i = (i + 3) & ~2) exchange(i, i + 2, 2n, 0x3333_3333_3333_3333n);
    for (let i = 0; i < 64; i += 2) exchange(i, i + 1, 1n, 0x5555_5555_5555_5555n);
  }

  function loadPart(start: number, end: number): void {
    for (let word = start; word < end; word++) {
      for (let lane = 0; lane < LANES; lane++) tile[lane] = words[sources[lane] + word];
      transposeTile();
      input.set(tile, LANES * word);
    }
  }

  /** Called for a word at a time, since V8 treats the arrays as constants only between calls. */
  function andStepsOfWord(steps: Int32Array, word: number): void {
    for (let bit = LANES * word; bit < LANES * (word + 1); bit++) {
      const at = STEPS_PER_PLACEMENT * bit;
      output[bit] =
        input[steps[at]] &
        input[steps[at + 1]] &
        input[steps[at + 2]] &
        input[steps[at + 3]] &
        input[steps[at + 4]] &
        input[steps[at + 5]] &
        input[steps[at + 6]] &
        input[steps[at + 7]] &
        input[steps[at + 8]] &
        input[steps[at + 9]] &
        input[steps[at + 10]] &
        input[steps[at + 11]] &
        input[steps[at + 12]] &
        input[steps[at + 13]] &
        input[steps[at + 14]] &
        input[steps[at + 15]];
    }
  }

  return {
    words,
    /** The same memory in 32 bits, for work on single bits. */
    ints,

    orRows(target: number, rows: readonly RowAddress[], layout: RowLayout): void {
      for (const { start, end, mirrorOffset } of layout.parts) {
        aim(rows, mirrorOffset);
        orPart(target, rows.length, start, end);
      }
    },

    /** Keeps, or clears, the bits of the row at `target` that the row at `mask` has. */
    keepBits(target: number, mask: number, { length }: RowLayout): void {
      for (let word = 0; word < length; word++) words[target + word] &= words[mask + word];
    },

    clearBits(target: number, mask: number, { length }: RowLayout): void {
      for (let word = 0; word < length; word++) {
        words[target + word] ^= words[target + word] & words[mask + word];
      }
    },

    countBits(row: number, { length }: RowLayout): number {
      let count = 0;
      for (let index = 2 * row; index < 2 * (row + length); index++) {
        const pairs = (ints[index] - ((ints[index] >>> 1) & 0x55555555)) | 0;
        const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
        count += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
      }
      return count;
    },

    /** Transposes up to 64 rows into the input block. */
    loadBlock(rows: readonly RowAddress[], layout: RowLayout): void {
      for (const { start, end, mirrorOffset } of layout.parts) {
        sources.fill(0);
        aim(rows, mirrorOffset);
        loadPart(start, end);
      }
    },

    clearOutput(value: bigint, { length }: RowLayout): void {
      output.fill(value, 0, LANES * length);
    },

    /** Sets each placement of the output block to whether the input has all that its steps lead to. */
    andSteps(steps: Int32Array): void {
      const length = steps.length / STEPS_PER_PLACEMENT / LANES;
      for (let word = 0; word < length; word++) andStepsOfWord(steps, word);
    },

    /** In some lanes, combines each pair's second placement in the input into its first in the output. */
    andPairs(this: void, pairs: BitPairs, lanes: bigint): void {
      laneMask[0] = ~lanes;
      for (let at = 0; at < pairs.length; at += 2) {
        output[pairs[at]] &= input[pairs[at + 1]] | laneMask[0];
      }
    },

    orPairs(this: void, pairs: BitPairs, lanes: bigint): void {
      laneMask[0] = lanes;
      for (let at = 0; at < pairs.length; at += 2) {
        output[pairs[at]] |= input[pairs[at + 1]] & laneMask[0];
      }
    },

    /** Transposes the output block into `count` rows, from `target` on. */
    storeBlock(target: number, count: number, { length }: RowLayout): void {
      for (let word = 0; word < length; word++) {
        for (let lane = 0; lane < LANES; lane++) tile[lane] = output[LANES * word + lane];
        transposeTile();
        for (let lane = 0; lane < count; lane++) words[target + lane * length + word] = tile[lane];
      }
    },
  };
}
