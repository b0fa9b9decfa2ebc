// Who sits where and plays with whom, and turning the board to each player's view.

import type { PlayerID } from 'boardgame.io';
import type { Piece, Point } from './geometry';

/** An edge of the board, counted anticlockwise: south, east, north, west. */
export type Edge = 0 | 1 | 2 | 3;

/** The players who score together in the colour game: the even seats, or the odd ones. */
export const SIDES = [0, 1] as const;
export type Side = (typeof SIDES)[number];

/** Two sit opposite each other. Three leave the west empty. */
export function edgeOf(seat: number, numPlayers: number): Edge {
  return (numPlayers === 2 ? 2 * seat : seat) as Edge;
}

export function sideOf(seat: number): Side {
  return (seat % 2) as Side;
}

export function seatsOf(side: Side, numPlayers: number): PlayerID[] {
  return Array.from({ length: numPlayers / 2 }, (_, partner) => `${side + 2 * partner}`);
}

/** The next seat in turn, which in doubles is the player on the right. */
export function seatAfter(seat: number, numPlayers: number): number {
  return (seat + 1) % numPlayers;
}

/** Turns a place or a velocity, as seen from `edge`, into board coordinates. It is exact. */
export function fromView(edge: Edge, { x, y }: Point): Point {
  // `0 - x` where `-x` would make a negative zero, which JSON cannot carry.
  switch (edge) {
    case 0:
      return { x, y };
    case 1:
      return { x: 0 - y, y: x };
    case 2:
      return { x: 0 - x, y: 0 - y };
    case 3:
      return { x: y, y: 0 - x };
  }
}

/** Turns board coordinates into what the player at `edge` sees. */
export function toView(edge: Edge, point: Point): Point {
  return fromView(((4 - edge) % 4) as Edge, point);
}

/** The pieces as the player at `edge` sees them. */
export function seenFrom(edge: Edge, pieces: readonly Piece[]): Piece[] {
  return pieces.map((piece) => {
    const { x, y } = toView(edge, piece);
    return { id: piece.id, kind: piece.kind, x, y };
  });
}
