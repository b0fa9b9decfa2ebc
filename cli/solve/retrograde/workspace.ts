/** Where the rows of the table being solved lie in memory. */

import { formationsOf, type Formation, type Formations } from './formations';
import { CELLS } from './grid';
import { ALL_ONES, LANES, LONGEST_ROW, type Memory, type RowAddress } from './memory';
import { placementsOf, type Placements, type RowLayout } from './placements';
import { dependenciesOf, EXITS, occupiedRings, wordsOf, type Table } from './table';
import type { Side } from '../../../games/ringo/rules';

export interface SolvedTables {
  /** Fills `target` with a table's rows for one side to move. */
  readRows(table: Table, toMove: Side, target: BigUint64Array): void;
}

/** Finds a formation's row in another table. */
export type RowFinder = (formation: Formation) => RowAddress;

const ZEROS = 0;
const ONES = ZEROS + LONGEST_ROW;
const OCCUPIED = ONES + LONGEST_ROW;
/** Room for a block of rows. */
export const SCRATCH = OCCUPIED + CELLS.length * LONGEST_ROW;
const TABLE = SCRATCH + LANES * LONGEST_ROW;

/** How many words of memory solving a table takes. */
export function memoryFor(table: Table): number {
  const sum = (tables: (Table | boolean)[]): number =>
    tables.reduce((all, next) => all + (typeof next === 'boolean' ? 0 : wordsOf(next)), 0);
  const dependencies = dependenciesOf(table);
  const loadedTogether = [
    sum(occupiedRings(table).map((ring) => EXITS.beCaptured(table, ring))),
    sum(dependencies.filter(({ defenders }) => defenders < table.defenders)),
    ...dependencies.map(wordsOf),
  ];
  return TABLE + 2 * wordsOf(table) + Math.max(2 * wordsOf(table), ...loadedTogether);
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
  /** The attackers, to move, have a move out of the table that reaches their goal. */
  readonly goodExit = TABLE;
  /** The defenders, to move, have no capture that stops them. */
  readonly noEscape: number;
  /** The answers, for each side to move. Until the sweeps, other tables are loaded here. */
  readonly values: Record<Side, number>;

  constructor(
    readonly table: Table,
    readonly memory: Memory,
    private readonly solved: SolvedTables,
  ) {
    this.formations = formationsOf(table.slice);
    this.placements = placementsOf(table.defenders);
    this.layout = this.placements.layout;
    const size = wordsOf(table);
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
    return this.memory.words.subarray(start, start + wordsOf(this.table));
  }

  /** Loads solved tables, in place of those loaded before. A plain answer has the same in every row. */
  load(tables: (Table | boolean)[], toMove: Side): RowFinder[] {
    let free = this.values.defenders;
    return tables.map((table) => {
      if (typeof table === 'boolean') return () => 2 * (table ? ONES : ZEROS);
      const start = free;
      free += wordsOf(table);
      this.solved.readRows(table, toMove, this.memory.words.subarray(start, free));
      const formations = formationsOf(table.slice);
      const { length } = placementsOf(table.defenders).layout;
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
