import { CASTLE, cellAt, type Place } from '../../../../games/ringo/cells';
import {
  CASTLE_RADIUS,
  centreOf,
  FIELD_RADIUS,
  type Point,
  ringWidth,
  SECTOR_DEGREES,
} from '../geometry';

/** How far from a place's centre a pointer still hits it, in ring widths. Its edge is at 0.5. */
const REACH = 0.85;

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The place exactly under a point. The rim counts as part of the outer ring. */
function placeUnder({ x, y }: Point, rings: number): Place | undefined {
  const radius = Math.hypot(x, y);
  if (radius <= CASTLE_RADIUS) return CASTLE;
  if (radius > FIELD_RADIUS + ringWidth(rings)) return undefined;
  const ring = Math.ceil((radius - CASTLE_RADIUS) / ringWidth(rings));
  const degrees = (Math.atan2(x, -y) * 180) / Math.PI;
  return cellAt(Math.round(degrees / SECTOR_DEGREES), Math.min(ring, rings));
}

/** The place that a pointer means. A ring is thinner than a finger, so a near `likely` one wins. */
export function hitTest(point: Point, rings: number, likely: Place[]): Place | undefined {
  const under = placeUnder(point, rings);
  if (under && likely.includes(under)) return under;
  const gap = (place: Place) => distance(point, centreOf(place, rings));
  const near = likely.filter((place) => gap(place) < REACH * ringWidth(rings));
  return near.toSorted((a, b) => gap(a) - gap(b))[0] ?? under;
}
