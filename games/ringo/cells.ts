/** The names of the board's cells, and which cells are next to each other. */

export const SECTORS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'] as const;
export type Sector = (typeof SECTORS)[number];

/** A sector and a ring, counted from the castle outward: `b5`. */
export type Cell = `${Sector}${number}`;

export const CASTLE = 'o';
/** Where a piece can stand. */
export type Place = Cell | typeof CASTLE;

export const DIRECTIONS = ['inward', 'outward', 'clockwise', 'anticlockwise'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Sectors count clockwise from the neutral zone, which is 0, and wrap around. */
export function cellAt(sector: number, ring: number): Cell {
  return `${SECTORS[sector & 7]}${ring}`;
}

export function sectorOf(cell: Cell): number {
  return cell.charCodeAt(0) - 'a'.charCodeAt(0);
}

/** The castle counts as ring 0. */
export function ringOf(place: Place): number {
  return place === CASTLE ? 0 : Number(place[1]);
}

export function isNeutral(place: Place): boolean {
  return place[0] === 'a';
}

export function isPlace(name: unknown, rings: number): name is Place {
  if (name === CASTLE) return true;
  return typeof name === 'string' && /^[a-h][1-9]$/.test(name) && Number(name[1]) <= rings;
}

/** Every cell, from `a1` around each ring and outward. */
export function allCells(rings: number): Cell[] {
  return Array.from({ length: rings * 8 }, (_, index) => cellAt(index, (index >> 3) + 1));
}

/** The next place in a direction; there is none beyond the rim. */
export function neighbour(cell: Cell, direction: Direction, rings: number): Place | undefined {
  const sector = sectorOf(cell);
  const ring = ringOf(cell);
  switch (direction) {
    case 'inward':
      return ring === 1 ? CASTLE : cellAt(sector, ring - 1);
    case 'outward':
      return ring === rings ? undefined : cellAt(sector, ring + 1);
    case 'clockwise':
      return cellAt(sector + 1, ring);
    case 'anticlockwise':
      return cellAt(sector - 1, ring);
  }
}

/** Where a jump over the neighbour lands: straight behind it, which may be across the castle. */
export function landing(cell: Cell, direction: Direction, rings: number): Place | undefined {
  const over = neighbour(cell, direction, rings);
  if (over === CASTLE) return cellAt(sectorOf(cell) + 4, 1);
  return over && neighbour(over, direction, rings);
}
