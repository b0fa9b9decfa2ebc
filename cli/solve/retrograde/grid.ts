/** The five-ring board with its cells as numbers: `a1` is 0, `b1` is 1, and `h5` is 39. */

import {
  allCells,
  CASTLE,
  DIRECTIONS,
  isNeutral,
  landing,
  neighbour,
  type Cell,
  type Direction,
  type Place,
} from '../../../games/ringo/cells';

export const RINGS = 5;
export const CELLS = allCells(RINGS);
export const CASTLE_INDEX = CELLS.length;

const INDEXES = new Map<Place, number>([...CELLS, CASTLE as Place].map((place, i) => [place, i]));

export function indexOf(place: Place): number {
  return INDEXES.get(place)!;
}

/** The cell's mirror image in the line through sectors `a` and `e`. The rules are the same there. */
export function mirror(cell: number): number {
  return (cell & ~7) | (-cell & 7);
}

/** A capture, should an enemy stand on `over` and nothing on `to`. */
export interface Jump {
  from: number;
  over: number;
  to: number;
}

function steps(cell: Cell, directions: readonly Direction[]): number[] {
  return directions.flatMap((direction) => neighbour(cell, direction, RINGS) ?? []).map(indexOf);
}

function jumps(cell: Cell, directions: readonly Direction[]): Jump[] {
  return directions.flatMap((direction) => {
    const over = neighbour(cell, direction, RINGS);
    const to = landing(cell, direction, RINGS);
    if (!over || !to || to === CASTLE || isNeutral(over)) return [];
    return { from: indexOf(cell), over: indexOf(over), to: indexOf(to) };
  });
}

const SIDEWAYS = ['clockwise', 'anticlockwise'] as const;

// Each of these lists has an entry for each cell that a piece may leave.
export const SIDEWAYS_STEPS = CELLS.map((cell) => steps(cell, SIDEWAYS));
export const INWARD_STEP = CELLS.map((cell) => steps(cell, ['inward'])[0]);
export const ATTACKER_JUMPS = CELLS.map((cell) =>
  jumps(cell, ['inward', ...SIDEWAYS]).filter(({ over }) => over !== CASTLE_INDEX),
);
export const DEFENDER_STEPS = CELLS.map((cell) =>
  steps(cell, DIRECTIONS).filter((to) => to !== CASTLE_INDEX),
);

/** For each cell, and then the castle, the jumps that capture an attacker there. */
export const JUMPS_OVER = [...INDEXES.values()].map((place) =>
  CELLS.flatMap((cell) => jumps(cell, DIRECTIONS)).filter(({ over }) => over === place),
);

export function choose(count: number, chosen: number): number {
  let ways = 1;
  for (let index = 0; index < chosen; index++) ways = (ways * (count - index)) / (index + 1);
  return ways;
}
