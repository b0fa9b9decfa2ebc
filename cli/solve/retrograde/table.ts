/** What a table answers, and which other tables it is solved from. */

import {
  attackersOf,
  outermostRing,
  rowCount,
  sliceAfter,
  spreadOf,
  type Slice,
} from './formations';
import { RINGS } from './grid';
import { layoutOf } from './placements';

/** What the attackers play for: to win, or to hold, which is to win or draw. */
export type Goal = 'win' | 'hold';

export const MAX_ATTACKERS: Record<Goal, number> = { win: 7, hold: 5 };

/** Up to this many attackers are never limited in their spread. */
export const ALWAYS_EXACT = 5;

/** Says, for each position of one slice, whether the attackers can force their goal. */
export interface Table {
  goal: Goal;
  slice: Slice;
  defenders: number;
  /**
   * Over how many neighbouring rings the attackers may spread. Wider formations count as failures,
   * so with fewer than all rings a "yes" is still a proof, and a "no" is not.
   */
  spread: number;
}

/** The table for these pieces, or the answer if none is needed. */
export function findTable({ goal, slice, defenders, spread }: Table): Table | boolean {
  const attackers = attackersOf(slice);
  if (slice[0] >= 2) return true;
  if (attackers < 2) return false;
  if (defenders === 0) return true;
  const exact = attackers <= ALWAYS_EXACT || outermostRing(slice) <= spread;
  if (exact) return { goal, slice, defenders, spread: RINGS };
  return spreadOf(slice) <= spread && { goal, slice, defenders, spread };
}

export function isExact(table: Table): boolean {
  return table.spread === RINGS;
}

/** Also its file's name: `win-0-00250-4-within-3`. */
export function nameOf(table: Table): string {
  const { goal, slice, defenders, spread } = table;
  const limit = isExact(table) ? '' : `-within-${spread}`;
  return `${goal}-${slice[0]}-${slice.slice(1).join('')}-${defenders}${limit}`;
}

/** Where each kind of move by, or over, an attacker on one ring leads. Ring 0 is the castle. */
export const EXITS = {
  stepInward: (table, ring) => after(table, sliceAfter(table.slice, ring, ring - 1), 0),
  captureSideways: (table) => after(table, table.slice, 1),
  captureInward: (table, ring) => after(table, sliceAfter(table.slice, ring, ring - 2), 1),
  beCaptured: (table, ring) => after(table, sliceAfter(table.slice, ring), 0),
} satisfies Record<string, (table: Table, ring: number) => Table | boolean>;

function after(table: Table, slice: Slice, captures: number): Table | boolean {
  // A ring has eight cells and a table at most seven attackers, so no ring overflows.
  return findTable({ ...table, slice, defenders: table.defenders - captures });
}

export function occupiedRings({ slice }: Table): number[] {
  return [...slice.keys()].filter((ring) => slice[ring] > 0);
}

/** The tables that must be solved first. */
export function dependenciesOf(table: Table): Table[] {
  const rings = occupiedRings(table);
  return [
    EXITS.captureSideways(table),
    ...rings.filter((ring) => ring > 0).map((ring) => EXITS.stepInward(table, ring)),
    ...rings.filter((ring) => ring > 2).map((ring) => EXITS.captureInward(table, ring)),
    ...rings.map((ring) => EXITS.beCaptured(table, ring)),
  ].filter((next) => typeof next !== 'boolean');
}

/** The tables and all that they depend on, each after its dependencies. */
export function withDependencies(tables: Table[]): Table[] {
  const found = new Map<string, Table>();
  function visit(table: Table): void {
    if (found.has(nameOf(table))) return;
    dependenciesOf(table).forEach(visit);
    found.set(nameOf(table), table);
  }
  tables.forEach(visit);
  return [...found.values()];
}

/** The size of the table's rows for one side to move, in words of 64 bits. */
export function wordsOf({ slice, defenders }: Table): number {
  return rowCount(slice) * layoutOf(defenders).length;
}
