/** What a tablebase answers, and which other tablebases it is solved from. */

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
export interface Tablebase {
  goal: Goal;
  slice: Slice;
  defenders: number;
  /**
   * Over how many neighbouring rings the attackers may spread. Wider formations count as failures,
   * so with fewer than all rings a "yes" is still a proof, and a "no" is not.
   */
  spread: number;
}

/** The tablebase for these pieces, or the answer if none is needed. */
export function findTablebase({ goal, slice, defenders, spread }: Tablebase): Tablebase | boolean {
  const attackers = attackersOf(slice);
  if (slice[0] >= 2) return true;
  if (attackers < 2) return false;
  if (defenders === 0) return true;
  const exact = attackers <= ALWAYS_EXACT || outermostRing(slice) <= spread;
  if (exact) return { goal, slice, defenders, spread: RINGS };
  return spreadOf(slice) <= spread && { goal, slice, defenders, spread };
}

export function isExact(tablebase: Tablebase): boolean {
  return tablebase.spread === RINGS;
}

/** Also its file's name: `win-0-00250-4-within-3`. */
export function nameOf(tablebase: Tablebase): string {
  const { goal, slice, defenders, spread } = tablebase;
  const limit = isExact(tablebase) ? '' : `-within-${spread}`;
  return `${goal}-${slice[0]}-${slice.slice(1).join('')}-${defenders}${limit}`;
}

/** Where each kind of move by, or over, an attacker on one ring leads. Ring 0 is the castle. */
export const EXITS = {
  stepInward: (tablebase, ring) => after(tablebase, sliceAfter(tablebase.slice, ring, ring - 1), 0),
  captureSideways: (tablebase) => after(tablebase, tablebase.slice, 1),
  captureInward: (tablebase, ring) =>
    after(tablebase, sliceAfter(tablebase.slice, ring, ring - 2), 1),
  beCaptured: (tablebase, ring) => after(tablebase, sliceAfter(tablebase.slice, ring), 0),
} satisfies Record<string, (tablebase: Tablebase, ring: number) => Tablebase | boolean>;

function after(tablebase: Tablebase, slice: Slice, captures: number): Tablebase | boolean {
  // A ring has eight cells and a tablebase at most seven attackers, so no ring overflows.
  return findTablebase({ ...tablebase, slice, defenders: tablebase.defenders - captures });
}

export function occupiedRings({ slice }: Tablebase): number[] {
  return [...slice.keys()].filter((ring) => slice[ring] > 0);
}

/** The tablebases that must be solved first. */
export function dependenciesOf(tablebase: Tablebase): Tablebase[] {
  const rings = occupiedRings(tablebase);
  return [
    EXITS.captureSideways(tablebase),
    ...rings.filter((ring) => ring > 0).map((ring) => EXITS.stepInward(tablebase, ring)),
    ...rings.filter((ring) => ring > 2).map((ring) => EXITS.captureInward(tablebase, ring)),
    ...rings.map((ring) => EXITS.beCaptured(tablebase, ring)),
  ].filter((next) => typeof next !== 'boolean');
}

/** The tablebases and all that they depend on, each after its dependencies. */
export function withDependencies(tablebases: Tablebase[]): Tablebase[] {
  const found = new Map<string, Tablebase>();
  function visit(tablebase: Tablebase): void {
    if (found.has(nameOf(tablebase))) return;
    dependenciesOf(tablebase).forEach(visit);
    found.set(nameOf(tablebase), tablebase);
  }
  tablebases.forEach(visit);
  return [...found.values()];
}

/** The size of the tablebase's rows for one side to move, in words of 64 bits. */
export function wordsOf({ slice, defenders }: Tablebase): number {
  return rowCount(slice) * layoutOf(defenders).length;
}
