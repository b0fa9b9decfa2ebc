import { type Edge, toTable } from './seats';
import { COIN_RADIUS, FIRST_ID, type Kind, type Piece, type Point } from './geometry';

const COLUMN = Math.sqrt(3) * COIN_RADIUS;

/** Five columns of touching coins, each from the far end. The white Y points at the breaker. */
const COLUMNS = ['wbw', 'bwbb', 'wbqww', 'bwbb', 'wbw'];
export const KIND_BY_LETTER: Record<string, Kind> = { w: 'white', b: 'black', q: 'queen' };

/** Gives each piece its id, and lists them in the order of those. */
export function numbered(layout: readonly (Point & { kind: Kind })[]): Piece[] {
  const nextId = { ...FIRST_ID };
  return layout
    .map(({ kind, x, y }) => ({ id: nextId[kind]++, kind, x: x + 0, y: y + 0 }))
    .sort((one, other) => one.id - other.id);
}

/** The opening layout. It faces the breaker, so that a break plays the same from every seat. */
export function rack(breaker: Edge): Piece[] {
  return numbered(
    COLUMNS.flatMap((letters, column) =>
      Array.from(letters, (letter, row) => ({
        kind: KIND_BY_LETTER[letter],
        ...toTable(breaker, {
          x: (column - 2) * COLUMN,
          y: (letters.length - 1 - 2 * row) * COIN_RADIUS,
        }),
      })),
    ),
  );
}
