import {
  CASTLE,
  type Cell,
  cellAt,
  type Direction,
  isPlace,
  neighbour,
  type Place,
  ringOf,
  sectorOf,
} from '../../../../games/ringo/cells';

/** As in a table whose rows are the rings, the outermost first. */
const ARROWS: Partial<Record<string, Direction>> = {
  ArrowUp: 'outward',
  ArrowDown: 'inward',
  ArrowRight: 'clockwise',
  ArrowLeft: 'anticlockwise',
};

/** In the castle, the cursor remembers the sector by which it came. */
export interface Cursor {
  sector: number;
  ring: number;
}

export function placeOf({ sector, ring }: Cursor): Place {
  return ring === 0 ? CASTLE : cellAt(sector, ring);
}

export function moveCursor(cursor: Cursor, place: Place): Cursor {
  return { sector: place === CASTLE ? cursor.sector : sectorOf(place), ring: ringOf(place) };
}

/** Where a key leads: an arrow, a sector's letter, a ring's number, or `o` for the castle. */
export function placeForKey(key: string, cursor: Cursor, rings: number): Place | undefined {
  const nearestCell: Cell = cellAt(cursor.sector, Math.max(cursor.ring, 1));
  const direction = ARROWS[key];
  if (direction && cursor.ring === 0) return direction === 'outward' ? nearestCell : CASTLE;
  if (direction) return neighbour(nearestCell, direction, rings) ?? nearestCell;

  const typed = key.toLowerCase();
  const [letter, number] = nearestCell;
  return [typed, typed + number, letter + typed].find((name) => isPlace(name, rings));
}
