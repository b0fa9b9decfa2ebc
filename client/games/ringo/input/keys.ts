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

/** The arrows work as in a grid whose rows are the rings, with the outermost at the top. */
const ARROWS: Partial<Record<string, Direction>> = {
  ArrowUp: 'outward',
  ArrowDown: 'inward',
  ArrowRight: 'clockwise',
  ArrowLeft: 'anticlockwise',
};

/** The place with the keyboard's focus. The castle is ring 0, and keeps the sector entered from. */
export interface GridFocus {
  sector: number;
  ring: number;
}

export function placeOf({ sector, ring }: GridFocus): Place {
  return ring === 0 ? CASTLE : cellAt(sector, ring);
}

export function moveFocus(focus: GridFocus, place: Place): GridFocus {
  return { sector: place === CASTLE ? focus.sector : sectorOf(place), ring: ringOf(place) };
}

/** Where a key leads: an arrow, a sector's letter, a ring's number, or `o` for the castle. */
export function placeForKey(key: string, focus: GridFocus, rings: number): Place | undefined {
  const nearestCell: Cell = cellAt(focus.sector, Math.max(focus.ring, 1));
  const direction = ARROWS[key];
  if (direction && focus.ring === 0) return direction === 'outward' ? nearestCell : CASTLE;
  if (direction) return neighbour(nearestCell, direction, rings) ?? nearestCell;

  const typed = key.toLowerCase();
  const [letter, number] = nearestCell;
  return [typed, typed + number, letter + typed].find((name) => isPlace(name, rings));
}
