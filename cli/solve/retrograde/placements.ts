/**
 * The defenders' half of a position. A row of a tablebase has a bit for each placement of them, in three
 * parts: half of the placements, their mirror images in the same order, and the symmetric ones. So
 * the row of a formation's mirror image is the formation's own, with the first two parts swapped.
 */

import { CELLS, choose, DEFENDER_STEPS, mirror, type Jump } from './grid';

/** The defenders' cells. */
export type Placement = readonly number[];

/** The lengths in a row, in words of 64 bits. */
export interface RowLayout {
  /** Of each of the first two parts. */
  half: number;
  length: number;
  /** In the mirror image of a row, a part's words are found `mirrorOffset` further on. */
  parts: { start: number; end: number; mirrorOffset: number }[];
}

/** Bits that a capture links, in pairs: the placement's before it, and the placement's after it. */
export type BitPairs = Int32Array;

export const MAX_DEFENDERS = 4;
export const STEPS_PER_PLACEMENT = 4 * MAX_DEFENDERS;

export function layoutOf(defenders: number): RowLayout {
  // Ten cells lie on the mirror's line, and the other thirty make fifteen pairs.
  let symmetric = 0;
  for (let pairs = 0; 2 * pairs <= defenders; pairs++) {
    symmetric += choose(15, pairs) * choose(10, defenders - 2 * pairs);
  }
  const half = Math.ceil((choose(CELLS.length, defenders) - symmetric) / 2 / 64);
  const length = 2 * half + Math.ceil((symmetric + 1) / 64);
  const parts = [
    { start: 0, end: half, mirrorOffset: half },
    { start: half, end: 2 * half, mirrorOffset: -half },
    { start: 2 * half, end: length, mirrorOffset: 0 },
  ];
  return { half, length, parts };
}

const CHOOSE = Array.from({ length: MAX_DEFENDERS + 1 }, (_, chosen) =>
  CELLS.map((_cell, count) => choose(count, chosen)),
);

/** The combinatorial number of a set of cells, in any order. */
function rank(placement: Placement): number {
  let sum = 0;
  for (const cell of placement) {
    let place = 0;
    for (const other of placement) if (other <= cell) place++;
    sum += CHOOSE[place][cell];
  }
  return sum;
}

/** In the order of their ranks. */
function* allPlacements(defenders: number, cells = CELLS.length): Generator<Placement> {
  if (defenders === 0) return yield [];
  for (let last = defenders - 1; last < cells; last++) {
    for (const others of allPlacements(defenders - 1, last)) yield [...others, last];
  }
}

/** The numbering of the placements of some number of defenders, and their moves as lists of bits. */
export class Placements {
  readonly layout: RowLayout;
  /** By bit. The bits that fill up each part's last word have none. */
  readonly all: (Placement | undefined)[];
  /** The row's last bit, which has no placement. It fills the unused places in `steps`. */
  readonly unusedBit: number;
  private readonly bitsByRank: Int32Array;
  private readonly pairs = new Map<number | Jump, BitPairs>();
  private stepList?: Int32Array;

  constructor(readonly defenders: number) {
    this.layout = layoutOf(defenders);
    this.all = Array.from({ length: 64 * this.layout.length });
    this.unusedBit = this.all.length - 1;
    this.bitsByRank = new Int32Array(choose(CELLS.length, defenders));

    const half = 64 * this.layout.half;
    let nextPaired = 0;
    let nextSymmetric = 2 * half;
    for (const placement of allPlacements(defenders)) {
      const own = rank(placement);
      const image = rank(placement.map(mirror));
      if (image < own) this.bitsByRank[own] = this.bitsByRank[image] + half;
      else this.bitsByRank[own] = image === own ? nextSymmetric++ : nextPaired++;
      this.all[this.bitsByRank[own]] = placement;
    }
  }

  bitOf(placement: Placement): number {
    return this.bitsByRank[rank(placement)];
  }

  /** For each bit, `STEPS_PER_PLACEMENT` places for the bits that a defender's step leads to. */
  get steps(): Int32Array {
    if (this.stepList) return this.stepList;
    const steps = new Int32Array(STEPS_PER_PLACEMENT * this.all.length).fill(this.unusedBit);
    this.all.forEach((placement, bit) => {
      let next = STEPS_PER_PLACEMENT * bit;
      placement?.forEach((from, index) => {
        for (const to of DEFENDER_STEPS[from]) {
          if (!placement.includes(to)) steps[next++] = this.bitOf(placement.with(index, to));
        }
      });
    });
    return (this.stepList = steps);
  }

  /** What a defender's jump does to the placements in which it can be made. */
  afterJump(jump: Jump): BitPairs {
    const { from, over, to } = jump;
    return this.pairsOf(jump, from, (placement) =>
      placement.includes(over) || placement.includes(to)
        ? undefined
        : this.bitOf(placement.with(placement.indexOf(from), to)),
    );
  }

  /** What the loss of the defender on a cell does. The second bits are of one defender fewer. */
  afterLoss(cell: number): BitPairs {
    return this.pairsOf(cell, cell, (placement) =>
      placementsOf(this.defenders - 1).bitOf(placement.filter((other) => other !== cell)),
    );
  }

  private pairsOf(
    key: number | Jump,
    occupied: number,
    after: (placement: Placement) => number | undefined,
  ): BitPairs {
    if (!this.pairs.has(key)) {
      const pairs: number[] = [];
      this.all.forEach((placement, bit) => {
        const next = placement?.includes(occupied) ? after(placement) : undefined;
        if (next !== undefined) pairs.push(bit, next);
      });
      this.pairs.set(key, Int32Array.from(pairs));
    }
    return this.pairs.get(key)!;
  }
}

/** Where a bit is in the mirror image of its row. */
export function mirrorBit(bit: number, { half }: RowLayout): number {
  if (bit >= 128 * half) return bit;
  return bit < 64 * half ? bit + 64 * half : bit - 64 * half;
}

const numberings: Placements[] = [];

export function placementsOf(defenders: number): Placements {
  return (numberings[defenders] ??= new Placements(defenders));
}
