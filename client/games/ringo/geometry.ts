/**
 * Coordinates on the board, which is 1,000 units wide and has the origin at its centre.
 * Neither side has a home edge, so every seat sees the board the same way up: the neutral zone at
 * the top, and the sectors running clockwise.
 */

import {
  CASTLE,
  type Cell,
  type Place,
  ringOf,
  sectorOf,
  SECTORS,
} from '../../../games/ringo/cells';

export const SIDE = 1000;
export const VIEW_BOX = '-500 -500 1000 1000';
export const BOARD_RADIUS = SIDE / 2;
export const FIELD_RADIUS = 460;
export const CASTLE_RADIUS = 90;
export const COURTYARD_RADIUS = 76;
export const SECTOR_DEGREES = 360 / SECTORS.length;

export interface Point {
  x: number;
  y: number;
}

/** Degrees run clockwise from the top. */
export function polar(radius: number, degrees: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return { x: radius * Math.sin(radians), y: -radius * Math.cos(radians) };
}

export function ringWidth(rings: number): number {
  return (FIELD_RADIUS - CASTLE_RADIUS) / rings;
}

export function pieceRadius(rings: number): number {
  return ringWidth(rings) * 0.475;
}

/** How far the middle of a ring is from the centre. */
export function ringRadius(ring: number, rings: number): number {
  return CASTLE_RADIUS + (ring - 0.5) * ringWidth(rings);
}

export function degreesOf(cell: Cell): number {
  return sectorOf(cell) * SECTOR_DEGREES;
}

export function centreOf(place: Place, rings: number): Point {
  if (place === CASTLE) return { x: 0, y: 0 };
  return polar(ringRadius(ringOf(place), rings), degreesOf(place));
}

/** The SVG path round a slice of a ring. */
export function slicePath(inner: number, outer: number, from: number, to: number): string {
  const at = (radius: number, degrees: number) => {
    const { x, y } = polar(radius, degrees);
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  };
  return `M${at(outer, from)}A${outer} ${outer} 0 0 1 ${at(outer, to)}L${at(inner, to)}A${inner} ${inner} 0 0 0 ${at(inner, from)}Z`;
}

export function cellPath(cell: Cell, rings: number): string {
  const inner = CASTLE_RADIUS + (ringOf(cell) - 1) * ringWidth(rings);
  const from = degreesOf(cell) - SECTOR_DEGREES / 2;
  return slicePath(inner, inner + ringWidth(rings), from, from + SECTOR_DEGREES);
}

export function translate({ x, y }: Point): string {
  return `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
}
