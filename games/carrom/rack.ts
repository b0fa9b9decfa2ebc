import {
  COIN_RADIUS,
  COINS_A_SIDE,
  type Colour,
  COLOURS,
  FIRST_ID,
  type Piece,
  type PieceKind,
  type Point,
} from './geometry';
import { type Edge, fromView } from './seats';

const COLUMN = Math.sqrt(3) * COIN_RADIUS;

/**
 * Five columns of touching coins, each listed from its far end. The white Y points at the breaker.
 */
const COLUMNS = ['wbw', 'bwbb', 'wbqww', 'bwbb', 'wbw'];
export const KIND_BY_LETTER: Record<string, PieceKind> = { w: 'white', b: 'black', q: 'queen' };

/** Gives each piece its id, and sorts them by it. */
export function assignIds(layout: readonly (Point & { kind: PieceKind })[]): Piece[] {
  const nextId = { ...FIRST_ID };
  return layout
    .map(({ kind, x, y }) => ({ id: nextId[kind]++, kind, x: x + 0, y: y + 0 }))
    .sort((one, other) => one.id - other.id);
}

/**
 * The order in which a handicap takes coins out of the rack, by their ids in a full one. They are
 * those of the outer ring, in opposite pairs.
 */
const LEFT_OUT: Record<Colour, number[]> = {
  white: [1, 9, 8, 2, 4, 6],
  black: [10, 18, 11, 17, 15, 13],
};

/**
 * The opening layout, with so many `coins` of each colour. It faces the breaker, so that a break
 * plays the same from every seat.
 */
export function rack(breaker: Edge, coins?: Record<Colour, number>): Piece[] {
  const full = assignIds(
    COLUMNS.flatMap((letters, column) =>
      Array.from(letters, (letter, row) => ({
        kind: KIND_BY_LETTER[letter],
        ...fromView(breaker, {
          x: (column - 2) * COLUMN,
          y: (letters.length - 1 - 2 * row) * COIN_RADIUS,
        }),
      })),
    ),
  );
  if (!coins) return full;
  const leftOut = COLOURS.flatMap((colour) =>
    LEFT_OUT[colour].slice(0, COINS_A_SIDE - coins[colour]),
  );
  return assignIds(full.filter(({ id }) => !leftOut.includes(id)));
}
