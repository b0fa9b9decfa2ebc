import { allCells, CASTLE, DIRECTIONS, isNeutral, landing, neighbour, type Place } from '../cells';

// The search knows a move as one small number: its way (a step or a jump, and the direction)
// plus the index of the cell that it leaves. The tables come from the rules' own geometry.

const RINGS = 6;
const PLACES: Place[] = [...allCells(RINGS), CASTLE];
const WAY = 64;

export const INWARD = DIRECTIONS.indexOf('inward') * WAY;
export const OUTWARD = DIRECTIONS.indexOf('outward') * WAY;
export const CLOCKWISE = DIRECTIONS.indexOf('clockwise') * WAY;
export const ANTICLOCKWISE = DIRECTIONS.indexOf('anticlockwise') * WAY;
export const JUMP = DIRECTIONS.length * WAY;
export const MOVE_CODES = 2 * JUMP;
/** It would leave a cell that does not exist. */
export const NO_MOVE = WAY - 1;

export const CASTLE_INDEX = PLACES.indexOf(CASTLE);
export const NOWHERE = -1;

export const TO = new Int8Array(MOVE_CODES);
export const CAPTURED = new Int8Array(MOVE_CODES).fill(NOWHERE);

for (const [from, cell] of allCells(RINGS).entries()) {
  for (const [turn, direction] of DIRECTIONS.entries()) {
    const step = turn * WAY + from;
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
  return move & (WAY - 1);
}

export function isInward(move: number): boolean {
  return (move & (JUMP - WAY)) === INWARD;
}

export function decode(move: number): { from: Place; to: Place } {
  return { from: PLACES[origin(move)], to: PLACES[TO[move]] };
}

/** A jump over the neutral zone, which captures nothing. */
export function isLeap(move: number): boolean {
  return move >= JUMP && CAPTURED[move] === NOWHERE;
}
