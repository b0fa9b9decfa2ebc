/**
 * Solves one tablebase. After the moves that leave it (exits.ts) come those within it:
 * the attackers' sideways steps, and all steps of the defenders.
 *
 * A sweep works out every position with the attackers to move from those with the defenders to move,
 * and then the other way. For a win, all positions start as failures, and those that last for ever
 * stay so. For a hold they start as successes. Either way, a position that changes in sweep `n` is
 * decided by a capture or a step inward within `2n` plies.
 */

import { QUIET_PLY_LIMIT } from '../../../games/ringo/leg';
import { Changes } from './changes';
import { applyExits } from './exits';
import type { RowCode } from './formations';
import { CASTLE_INDEX, CELLS, choose, SIDEWAYS_STEPS } from './grid';
import { mirrorBit, STEPS_PER_PLACEMENT } from './placements';
import { nameOf } from './tablebase';
import { blocksOf, SCRATCH, type Workspace } from './workspace';

/** With no more sweeps than this, the fifty-move rule cannot change a value. */
const MAX_SWEEPS = QUIET_PLY_LIMIT / 2 - 1;

/** What is known of a tablebase besides its bits. */
export interface Summary {
  /** With the attackers to move: all positions, and those in which they reach their goal. */
  positions: number;
  reached: number;
  /** The most moves that the side ahead needs until the next capture or step inward. */
  sweeps: number;
}

/** Solves the workspace's tablebase in place. Its dependencies must be solved already. */
export function solveTablebase(space: Workspace, afterSweep?: (sweeps: number) => void): Summary {
  applyExits(space);
  const sweeps = sweep(space, afterSweep);

  const { formations, memory, layout, tablebase } = space;
  const outside = formations.at(0).filter((cell) => cell !== CASTLE_INDEX).length;
  const possible = choose(CELLS.length - outside, tablebase.defenders);
  const impossible = 64 * layout.length - possible;
  let positions = 0;
  let reached = 0;
  for (let row = 0; row < formations.rows; row++) {
    const weight = formations.weight(row);
    const set = memory.countBits(space.offset(space.values.attackers, row), layout);
    positions += weight * possible;
    reached += weight * (set - impossible);
  }
  return { positions, reached, sweeps };
}

/** Sweeps until nothing changes, and returns how many sweeps changed something. */
function sweep(space: Workspace, afterSweep?: (sweeps: number) => void): number {
  const sweeper = new Sweeper(space);
  for (let sweeps = 0; sweeps <= MAX_SWEEPS; sweeps++) {
    if (!sweeper.next()) return sweeps;
    afterSweep?.(sweeps + 1);
  }
  throw new Error(`${nameOf(space.tablebase)} has positions that the fifty-move rule may decide`);
}

/** After the first few sweeps little changes, and most rows are worked on bit by bit or skipped. */
class Sweeper {
  /** For each row, those that a sideways step leads to. Such a step can always be taken back. */
  private readonly neighbours: RowCode[][];
  private readonly attackerChanges: Changes;
  private readonly defenderChanges: Changes;
  private isFirst = true;

  constructor(private readonly space: Workspace) {
    const { formations, memory, values, tablebase } = space;
    this.neighbours = Array.from({ length: formations.rows }, (_, row) => {
      const formation = formations.at(row);
      return formation.flatMap((cell, index) =>
        (cell === CASTLE_INDEX ? [] : SIDEWAYS_STEPS[cell])
          .filter((to) => !formation.includes(to))
          .map((to) => formations.codeOf(formation.with(index, to))),
      );
    });
    this.attackerChanges = new Changes(space, values.attackers);
    this.defenderChanges = new Changes(space, values.defenders);

    const size = space.noEscape - space.goodExit;
    memory.words.copyWithin(values.attackers, space.goodExit, space.goodExit + size);
    if (tablebase.goal === 'win') space.rowsOf('defenders').fill(0n);
    else {
      memory.words.copyWithin(values.defenders, space.noEscape, space.noEscape + size);
      this.defenderChanges.markAll();
    }
  }

  /** Does one sweep, and says whether it changed anything. */
  next(): boolean {
    const { attackerChanges, defenderChanges } = this;
    const rows = [...this.neighbours.keys()];
    attackerChanges.clear();
    for (const row of rows) {
      const changed = defenderChanges.countIn(this.neighbours[row]);
      if (changed > Changes.LIMIT) this.attackByRow(row);
      else if (changed > 0) this.attackByBit(row);
    }
    if (this.isFirst) attackerChanges.markAll();
    this.isFirst = false;

    defenderChanges.clear();
    const isBusy = (row: number): boolean => attackerChanges.counts[row] > Changes.LIMIT;
    for (const block of blocksOf(rows.filter(isBusy))) this.defendByBlock(block);
    for (const row of rows) if (!isBusy(row)) this.defendByBit(row);
    return attackerChanges.counts.some((count) => count > 0);
  }

  private attackByRow(row: number): void {
    const { space } = this;
    const { memory, layout, values } = space;
    const exits = space.offset(space.goodExit, row);
    const targets = this.neighbours[row].map(
      (code) => 2 * space.offset(values.defenders, code >> 1) + (code & 1),
    );
    memory.words.copyWithin(SCRATCH, exits, exits + layout.length);
    memory.orRows(SCRATCH, targets, layout);
    this.attackerChanges.replaceRow(row, SCRATCH);
  }

  private attackByBit(row: number): void {
    const { attackerChanges, defenderChanges, space } = this;
    const neighbours = this.neighbours[row];
    const newValue = space.tablebase.goal === 'win';
    for (const code of neighbours) {
      for (let index = 0; index < defenderChanges.counts[code >> 1]; index++) {
        const bit = this.seenFrom(code, defenderChanges.bitAt(code >> 1, index));
        if (space.has(space.values.attackers, row, bit) === newValue) continue;
        if (newValue || !this.hasGoodMove(row, bit)) attackerChanges.flip(row, bit);
      }
    }
  }

  private hasGoodMove(row: number, bit: number): boolean {
    const { space } = this;
    if (space.has(space.goodExit, row, bit)) return true;
    for (const code of this.neighbours[row]) {
      if (space.has(space.values.defenders, code >> 1, this.seenFrom(code, bit))) return true;
    }
    return false;
  }

  private seenFrom(code: RowCode, bit: number): number {
    return code & 1 ? mirrorBit(bit, this.space.layout) : bit;
  }

  private defendByBlock(rows: number[]): void {
    const { space } = this;
    const { memory, layout, values } = space;
    memory.loadBlock(
      rows.map((row) => 2 * space.offset(values.attackers, row)),
      layout,
    );
    memory.andSteps(space.placements.steps);
    memory.storeBlock(SCRATCH, rows.length, layout);
    rows.forEach((row, lane) => {
      const result = space.offset(SCRATCH, lane);
      memory.keepBits(result, space.offset(space.noEscape, row), layout);
      this.defenderChanges.replaceRow(row, result);
    });
  }

  /** A defender's step can be taken back too, so its targets are also where it may have come from. */
  private defendByBit(row: number): void {
    const { attackerChanges, defenderChanges, space } = this;
    const { steps } = space.placements;
    const newValue = space.tablebase.goal === 'win';
    for (let index = 0; index < attackerChanges.counts[row]; index++) {
      const start = STEPS_PER_PLACEMENT * attackerChanges.bitAt(row, index);
      for (let at = start; at < start + STEPS_PER_PLACEMENT; at++) {
        const bit = steps[at];
        if (space.has(space.values.defenders, row, bit) === newValue) continue;
        if (!newValue || this.hasNoDefence(row, bit)) defenderChanges.flip(row, bit);
      }
    }
  }

  private hasNoDefence(row: number, bit: number): boolean {
    const { space } = this;
    const { steps } = space.placements;
    if (!space.has(space.noEscape, row, bit)) return false;
    for (let at = STEPS_PER_PLACEMENT * bit; at < STEPS_PER_PLACEMENT * (bit + 1); at++) {
      if (!space.has(space.values.attackers, row, steps[at])) return false;
    }
    return true;
  }
}
