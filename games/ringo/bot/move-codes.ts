import { allCells, CASTLE, DIRECTIONS, isNeutral, landing, neighbour, type Place } from '../cells';

// The search encodes a move as one small number: its kind (a step or a jump, and the direction)
// plus the index of the cell that it leaves. The lookup arrays are built from `cells.ts`.

const RINGS = 6;
const PLACES: Place[] = [...allCells(RINGS), CASTLE];
const KIND_SIZE = 64;

export const INWARD = DIRECTIONS.indexOf('inward') * KIND_SIZE;
export const OUTWARD = DIRECTIONS.indexOf('outward') * KIND_SIZE;
export const CLOCKWISE = DIRECTIONS.indexOf('clockwise') * KIND_SIZE;
export const ANTICLOCKWISE = DIRECTIONS.indexOf('anticlockwise') * KIND_SIZE;
export const JUMP = DIRECTIONS.length * KIND_SIZE;
export const MOVE_CODES = 2 * JUMP;
/** A code that no move has, because no cell has this index. */
export const NO_MOVE = KIND_SIZE - 1;

export const CASTLE_INDEX = PLACES.indexOf(CASTLE);
export const NOWHERE = -1;

export const TO = new Int8Array(MOVE_CODES);
export const CAPTURED = new Int8Array(MOVE_CODES).fill(NOWHERE);

for (const [from, cell] of allCells(RINGS).entries()) {
  for (const [directionIndex, direction] of DIRECTIONS.entries()) {
    const step = directionIndex * KIND_SIZE + from;
    const next = neighbour(cell, direction, RINGS);
    const behind = landing(cell, direction, RINGS);
    if (next) TO[step] = indexOf(next);
    if (behind) TO[JUMP + step] = indexOf(behind);
    if (next && !isNeutral(next)) CAPTURED[JUMP + step] = indexOf(next);
  }
}

export function indexOf(place: Place): number {
  return PLACES.indexOf(place);
}

export function origin(move: number): number {
  return move & (KIND_SIZE - 1);
}

export function isInward(move: number): boolean {
  return (move & (JUMP - KIND_SIZE)) === INWARD;
}

export function decode(move: number): { from: Place; to: Place } {
  return { from: PLACES[origin(move)], to: PLACES[TO[move]] };
}

/** A jump over the neutral zone, which captures nothing. */
export function isLeap(move: number): boolean {
  return move >= JUMP && CAPTURED[move] === NOWHERE;
}
