// A layout is any set of pieces that fits on the table. Unlike a match's position, it needs neither
// the queen nor a coin of each colour.

import { type Parsed, unwrap } from '../../parse';
import type { Problem } from '../../traits';
import {
  CENTRE,
  COIN_RADIUS,
  COINS_A_SIDE,
  countOf,
  HALF_SURFACE,
  isFree,
  KINDS,
  magnitude,
  type Piece,
  type PieceKind,
  type Point,
} from '../geometry';
import { returnedPiece } from '../play';
import { type PositionProblem, readPositionText } from '../position-text';
import { assignIds } from '../rack';
import { checkSpots } from '../setup';
import { type Span, strikerSpans } from '../striker';

export type LayoutProblem = PositionProblem | Problem<'too-many-of-a-kind'>;

const MOST: Record<PieceKind, number> = { white: COINS_A_SIDE, black: COINS_A_SIDE, queen: 1 };

/** How far from the centre a coin can lie, along either axis. */
const FURTHEST = HALF_SURFACE - COIN_RADIUS;

/** Writes the pieces as a position's text does: `w-120.5_88b40_300`. */
export function makeLayout(pieces: readonly Piece[]): string {
  return pieces.map(({ kind, x, y }) => `${kind[0]}${x}_${y}`).join('');
}

/** Reads a layout, or a match's position, whose marks it leaves out. */
export function parseLayout(text: string): Parsed<Piece[], LayoutProblem> {
  const read = readPositionText(text);
  if ('error' in read) return read;
  const { pieces = [] } = read.value;
  for (const kind of KINDS) {
    const count = countOf(pieces, kind);
    if (count <= MOST[kind]) continue;
    const most = kind === 'queen' ? 'one queen' : `${MOST[kind]} ${kind} coins`;
    const message = `A layout has at most ${most}, not ${count}`;
    return { error: { code: 'too-many-of-a-kind', message } };
  }
  const error = checkSpots(pieces);
  return error ? { error } : { value: assignIds(pieces) };
}

/** For a layout that is written in the source. */
export function layoutOf(text: string): Piece[] {
  return unwrap(parseLayout(text));
}

/** Where the striker may stand. A row of coins on the baseline can leave it no place. */
export function spansAmong(pieces: readonly Piece[]): Span[] {
  return strikerSpans(pieces, 0, 'simple');
}

export function canAdd(pieces: readonly Piece[], kind: PieceKind): boolean {
  return countOf(pieces, kind) < MOST[kind];
}

/** A piece of `kind`, as near to the centre as there is room. */
export function newPiece(pieces: readonly Piece[], kind: PieceKind): Piece {
  return returnedPiece(pieces, kind, freeSpotNear(CENTRE, pieces));
}

/** Puts a piece at `wanted`, or as near as the frame, the pockets and the other pieces allow. */
export function movePiece(pieces: readonly Piece[], id: number, wanted: Point): Piece[] {
  const others = pieces.filter((piece) => piece.id !== id);
  const spot = freeSpotNear(wanted, others);
  return pieces.map((piece) => (piece.id === id ? { ...piece, ...spot } : piece));
}

/**
 * Searches a grid around `wanted`, ring by ring. The grid is of whole millimetres, apart from the
 * frame's own line, which keeps links short. Nineteen pieces cannot fill it.
 */
function freeSpotNear(wanted: Point, others: readonly Point[]): Point {
  const onGrid = (value: number): number =>
    Math.abs(value) >= Math.floor(FURTHEST) ? Math.sign(value) * FURTHEST : Math.round(value) + 0;
  const centre = { x: onGrid(wanted.x), y: onGrid(wanted.y) };
  let nearest = centre;
  let least = Infinity;
  for (let ring = 0; ring < least; ring++) {
    for (let dx = -ring; dx <= ring; dx++) {
      const step = Math.abs(dx) === ring ? 1 : 2 * ring;
      for (let dy = -ring; dy <= ring; dy += step) {
        const spot = { x: onGrid(centre.x + dx), y: onGrid(centre.y + dy) };
        if (magnitude(dx, dy) >= least || !isFree(spot, others)) continue;
        nearest = spot;
        least = magnitude(dx, dy);
      }
    }
  }
  return nearest;
}
