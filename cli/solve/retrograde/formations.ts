/**
 * The attackers' half of a position. A formation lists their cells, and `CASTLE_INDEX` for one in
 * the castle. A slice is all formations with the same count on each ring.
 */

import { CASTLE_INDEX, choose, mirror, RINGS } from './grid';

export type Formation = readonly number[];

/** How many attackers are in the castle, on ring 1, and so on to ring 5. */
export type Slice = readonly number[];

export function ringOf(cell: number): number {
  return cell === CASTLE_INDEX ? 0 : (cell >> 3) + 1;
}

export function sliceOf(formation: Formation): Slice {
  const slice = [0, 0, 0, 0, 0, 0];
  for (const cell of formation) slice[ringOf(cell)]++;
  return slice;
}

export function attackersOf(slice: Slice): number {
  return slice.reduce((sum, count) => sum + count);
}

export function outermostRing(slice: Slice): number {
  return slice.findLastIndex((count) => count > 0);
}

/** How many neighbouring rings the attackers span. One in the castle counts as on ring 1. */
export function spreadOf(slice: Slice): number {
  const innermost = slice.findIndex((count) => count > 0);
  return outermostRing(slice) - Math.max(innermost, 1) + 1;
}

/** The slice after an attacker has gone from one ring to another, or with no `to`, was captured. */
export function sliceAfter(slice: Slice, from: number, to?: number): Slice {
  return slice.map((count, ring) => count - Number(ring === from) + Number(ring === to));
}

/** For each number of attackers on one ring, the sets of sectors that they can hold, as bits. */
const PATTERNS: number[][] = Array.from({ length: 9 }, () => []);
/** A pattern's place in its list. */
const PATTERN_RANKS = new Uint8Array(256);
const SECTORS_OF = Array.from({ length: 256 }, (_, pattern) =>
  [0, 1, 2, 3, 4, 5, 6, 7].filter((sector) => pattern & (1 << sector)),
);
for (const [pattern, sectors] of SECTORS_OF.entries()) {
  PATTERN_RANKS[pattern] = PATTERNS[sectors.length].push(pattern) - 1;
}

function isSymmetric(pattern: number): boolean {
  return SECTORS_OF[pattern].every((sector) => pattern & (1 << mirror(sector)));
}

const SYMMETRIC_PATTERNS = PATTERNS.map((patterns) => patterns.filter(isSymmetric).length);

/** How many rows a slice's tablebase has: one for each formation and its mirror image. */
export function rowCount(slice: Slice): number {
  const product = (ways: (count: number) => number): number =>
    slice.slice(1).reduce((all, count) => all * ways(count), 1);
  return (product((count) => choose(8, count)) + product((count) => SYMMETRIC_PATTERNS[count])) / 2;
}

/** Twice the number of a row, plus 1 if it must be read in mirror image. */
export type RowCode = number;

/** The numbering of a slice's formations. */
export class Formations {
  /** For each row, the rank of the formation that it is stored for. */
  private readonly ranks: number[] = [];
  /** By rank. */
  private readonly codes: Int32Array;
  private readonly patterns = new Uint8Array(RINGS + 1);

  constructor(private readonly slice: Slice) {
    const total = slice.slice(1).reduce((all, count) => all * PATTERNS[count].length, 1);
    this.codes = new Int32Array(total);
    for (let rank = 0; rank < total; rank++) {
      const image = this.rank(this.unrank(rank).map(mirror));
      this.codes[rank] = image < rank ? this.codes[image] + 1 : 2 * (this.ranks.push(rank) - 1);
    }
  }

  get rows(): number {
    return this.ranks.length;
  }

  at(row: number): Formation {
    return this.unrank(this.ranks[row]);
  }

  codeOf(formation: Formation): RowCode {
    return this.codes[this.rank(formation)];
  }

  /** How many formations a row stands for: 1 if its formation is symmetric, and otherwise 2. */
  weight(row: number): number {
    return 1 + (this.codeOf(this.at(row).map(mirror)) & 1);
  }

  private rank(formation: Formation): number {
    const patterns = this.patterns.fill(0);
    for (const cell of formation) patterns[cell >> 3] |= 1 << (cell & 7);
    let rank = 0;
    for (let ring = RINGS; ring > 0; ring--) {
      rank = rank * PATTERNS[this.slice[ring]].length + PATTERN_RANKS[patterns[ring - 1]];
    }
    return rank;
  }

  private unrank(rank: number): Formation {
    const formation = this.slice[0] > 0 ? [CASTLE_INDEX] : [];
    for (let ring = 1, rest = rank; ring <= RINGS; ring++) {
      const patterns = PATTERNS[this.slice[ring]];
      const sectors = SECTORS_OF[patterns[rest % patterns.length]];
      for (const sector of sectors) formation.push(8 * (ring - 1) + sector);
      rest = Math.floor(rest / patterns.length);
    }
    return formation;
  }
}

const numberings = new Map<string, Formations>();

export function formationsOf(slice: Slice): Formations {
  const key = slice.join('');
  if (!numberings.has(key)) numberings.set(key, new Formations(slice));
  return numberings.get(key)!;
}
