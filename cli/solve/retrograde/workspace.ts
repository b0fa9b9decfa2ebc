/** Where the rows of the tablebase being solved lie in memory. */

import { formationsOf, type Formation, type Formations } from './formations';
import { CELLS } from './grid';
import { ALL_ONES, LANES, LONGEST_ROW, type Memory, type RowAddress } from './memory';
import { placementsOf, type Placements, type RowLayout } from './placements';
import { dependenciesOf, EXITS, occupiedRings, wordsOf, type Tablebase } from './tablebase';
import type { Side } from '../../../games/ringo/rules';

export interface SolvedTablebases {
  /** Fills `target` with a tablebase's rows for one side to move. */
  readRows(tablebase: Tablebase, toMove: Side, target: BigUint64Array): void;
}

/** Finds a formation's row in another tablebase. */
export type RowFinder = (formation: Formation) => RowAddress;

const ZEROS = 0;
const ONES = ZEROS + LONGEST_ROW;
const OCCUPIED = ONES + LONGEST_ROW;
/** Room for a block of rows. */
export const SCRATCH = OCCUPIED + CELLS.length * LONGEST_ROW;
const TABLE = SCRATCH + LANES * LONGEST_ROW;

/** How many words of memory solving a tablebase takes. */
export function memoryFor(tablebase: Tablebase): number {
  const sum = (tablebases: (Tablebase | boolean)[]): number =>
    tablebases.reduce((all, next) => all + (typeof next === 'boolean' ? 0 : wordsOf(next)), 0);
  const dependencies = dependenciesOf(tablebase);
  const loadedTogether = [
    sum(occupiedRings(tablebase).map((ring) => EXITS.beCaptured(tablebase, ring))),
    sum(dependencies.filter(({ defenders }) => defenders < tablebase.defenders)),
    ...dependencies.map(wordsOf),
  ];
  return TABLE + 2 * wordsOf(tablebase) + Math.max(2 * wordsOf(tablebase), ...loadedTogether);
}

/**
 * Four arrays of rows, in which a set bit is good for the attackers. Where a defender stands on an
 * attacker's cell, the bit is set with the attackers to move and clear with the defenders to move.
 * A move onto an occupied cell thus never helps its mover, and needs no check.
 */
export class Workspace {
  readonly formations: Formations;
  readonly placements: Placements;
  readonly layout: RowLayout;
  /** The attackers, to move, have a move out of the tablebase that reaches their goal. */
  readonly goodExit = TABLE;
  /** The defenders, to move, have no capture that stops them. */
  readonly noEscape: number;
  /** The answers, for each side to move. Until the sweeps, other tablebases are loaded here. */
  readonly values: Record<Side, number>;

  constructor(
    readonly tablebase: Tablebase,
    readonly memory: Memory,
    private readonly solved: SolvedTablebases,
  ) {
    this.formations = formationsOf(tablebase.slice);
    this.placements = placementsOf(tablebase.defenders);
    this.layout = this.placements.layout;
    const size = wordsOf(tablebase);
    this.noEscape = TABLE + size;
    this.values = { defenders: TABLE + 2 * size, attackers: TABLE + 3 * size };

    memory.words.fill(0n, 0, SCRATCH).fill(ALL_ONES, ONES, OCCUPIED);
    this.placements.all.forEach((placement, bit) => {
      for (const cell of placement ?? CELLS.keys()) {
        memory.ints[occupiedRow(cell) + (bit >> 5)] |= 1 << bit;
      }
    });
  }

  /** The offset of a row in one of the four arrays. */
  offset(array: number, row: number): number {
    return array + row * this.layout.length;
  }

  has(array: number, row: number, bit: number): boolean {
    return (this.memory.ints[2 * this.offset(array, row) + (bit >> 5)] & (1 << bit)) !== 0;
  }

  rowsOf(toMove: Side): BigUint64Array {
    const start = this.values[toMove];
    return this.memory.words.subarray(start, start + wordsOf(this.tablebase));
  }

  /** Loads solved tablebases, in place of those loaded before. A plain answer has the same in every row. */
  load(tablebases: (Tablebase | boolean)[], toMove: Side): RowFinder[] {
    let free = this.values.defenders;
    return tablebases.map((tablebase) => {
      if (typeof tablebase === 'boolean') return () => 2 * (tablebase ? ONES : ZEROS);
      const start = free;
      free += wordsOf(tablebase);
      this.solved.readRows(tablebase, toMove, this.memory.words.subarray(start, free));
      const formations = formationsOf(tablebase.slice);
      const { length } = placementsOf(tablebase.defenders).layout;
      return (formation) => {
        const code = formations.codeOf(formation);
        return 2 * (start + (code >> 1) * length) + (code & 1);
      };
    });
  }
}

/** The row of the placements with a defender on the cell, and of the bits that have no placement. */
export function occupiedRow(cell: number): RowAddress {
  return 2 * (OCCUPIED + cell * LONGEST_ROW);
}

/** Splits rows into blocks of 64. */
export function* blocksOf(rows: readonly number[]): Generator<number[]> {
  for (let start = 0; start < rows.length; start += LANES) yield rows.slice(start, start + LANES);
}
