/** The moves that leave a tablebase: captures and steps inward. Each is read once, before the sweeps. */

import { ringOf, type Formation } from './formations';
import { ATTACKER_JUMPS, CASTLE_INDEX, INWARD_STEP, JUMPS_OVER } from './grid';
import { ALL_ONES, type RowAddress } from './memory';
import { placementsOf, type BitPairs, type RowLayout } from './placements';
import { EXITS, occupiedRings } from './tablebase';
import { blocksOf, occupiedRow, SCRATCH, type RowFinder, type Workspace } from './workspace';

/** The captures that lead from one formation to one row of another tablebase. */
interface Captures {
  target: RowAddress;
  links: BitPairs[];
}

/** Fills the workspace's `goodExit` and `noEscape`. */
export function applyExits(space: Workspace): void {
  const formations = Array.from({ length: space.formations.rows }, (_, row) =>
    space.formations.at(row),
  );
  captureDefenders(space, formations);
  captureAttackers(space, formations);
  markImpossible(space, formations);
  stepInward(space, formations);
}

function captureDefenders(space: Workspace, formations: Formation[]): void {
  const { tablebase, memory, placements } = space;
  const rings = occupiedRings(tablebase).filter((ring) => ring > 2);
  const [sideways, ...inward] = space.load(
    [
      EXITS.captureSideways(tablebase),
      ...rings.map((ring) => EXITS.captureInward(tablebase, ring)),
    ],
    'defenders',
  );
  const finderOf = (from: number, to: number): RowFinder =>
    ringOf(from) === ringOf(to) ? sideways : inward[rings.indexOf(ringOf(from))];

  const captures = (formation: Formation): Captures[] =>
    formation.flatMap((cell, index) =>
      (cell === CASTLE_INDEX ? [] : ATTACKER_JUMPS[cell])
        .filter(({ over, to }) => !formation.includes(over) && !formation.includes(to))
        .map(({ over, to }) => ({
          target: finderOf(cell, to)(formation.with(index, to)),
          links: [placements.afterLoss(over)],
        })),
    );
  const { layout } = placementsOf(tablebase.defenders - 1);
  for (const rows of blocksOf([...formations.keys()])) {
    memory.clearOutput(0n, space.layout);
    const lanes = rows.map((row) => captures(formations[row]));
    combine(space, lanes, layout, memory.orPairs);
    memory.storeBlock(space.offset(space.goodExit, rows[0]), rows.length, space.layout);
  }
}

function captureAttackers(space: Workspace, formations: Formation[]): void {
  const { tablebase, memory, placements, layout } = space;
  const rings = occupiedRings(tablebase);
  const finders = space.load(
    rings.map((ring) => EXITS.beCaptured(tablebase, ring)),
    'attackers',
  );
  const captures = (formation: Formation): Captures[] =>
    formation.map((cell, index) => ({
      target: finders[rings.indexOf(ringOf(cell))](formation.toSpliced(index, 1)),
      links: JUMPS_OVER[cell]
        .filter(({ from, to }) => !formation.includes(from) && !formation.includes(to))
        .map((jump) => placements.afterJump(jump)),
    }));
  for (const rows of blocksOf([...formations.keys()])) {
    memory.clearOutput(ALL_ONES, layout);
    const lanes = rows.map((row) => captures(formations[row]));
    combine(space, lanes, layout, memory.andPairs);
    memory.storeBlock(space.offset(space.noEscape, rows[0]), rows.length, layout);
  }
}

/** Combines each lane's first captures into the output block, then each lane's second, and so on. */
function combine(
  { memory }: Workspace,
  lanes: Captures[][],
  targetLayout: RowLayout,
  combinePairs: (pairs: BitPairs, lanes: bigint) => void,
): void {
  const rounds = Math.max(...lanes.map(({ length }) => length));
  for (let round = 0; round < rounds; round++) {
    const lanesByLink = new Map<BitPairs, bigint>();
    const targets = lanes.map((captures, lane) => {
      const { target = 0, links = [] } = captures.at(round) ?? {};
      for (const link of links) {
        lanesByLink.set(link, (lanesByLink.get(link) ?? 0n) | (1n << BigInt(lane)));
      }
      return target;
    });
    memory.loadBlock(targets, targetLayout);
    for (const [link, mask] of lanesByLink) combinePairs(link, mask);
  }
}

/** Gives the placements that overlap each formation the values that `Workspace` describes. */
function markImpossible(space: Workspace, formations: Formation[]): void {
  const { memory, layout } = space;
  formations.forEach((formation, row) => {
    memory.words.fill(0n, SCRATCH, SCRATCH + layout.length);
    const cells = formation.filter((cell) => cell !== CASTLE_INDEX);
    memory.orRows(SCRATCH, cells.map(occupiedRow), layout);
    memory.orRows(space.offset(space.goodExit, row), [2 * SCRATCH], layout);
    memory.clearBits(space.offset(space.noEscape, row), SCRATCH, layout);
  });
}

function stepInward(space: Workspace, formations: Formation[]): void {
  const { tablebase, memory, layout } = space;
  for (const ring of occupiedRings(tablebase).filter((occupied) => occupied > 0)) {
    const next = EXITS.stepInward(tablebase, ring);
    if (next === false) continue;
    const [findRow] = space.load([next], 'defenders');
    formations.forEach((formation, row) => {
      const targets = formation.flatMap((cell, index) => {
        const to = INWARD_STEP[cell];
        const free = to === CASTLE_INDEX || !formation.includes(to);
        return ringOf(cell) === ring && free ? findRow(formation.with(index, to)) : [];
      });
      memory.orRows(space.offset(space.goodExit, row), targets, layout);
    });
  }
}
