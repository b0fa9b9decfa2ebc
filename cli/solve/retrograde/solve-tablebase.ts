import { applyExits } from './exits';
import { CASTLE_INDEX, CELLS, choose } from './grid';
import { sweep } from './sweeps';
import type { Workspace } from './workspace';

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
