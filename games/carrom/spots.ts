// Where a piece that comes back to the board may lie.

import {
  CENTRE,
  CENTRE_CIRCLE_RADIUS,
  COIN_RADIUS,
  distance,
  EPSILON,
  OUTER_CIRCLE_RADIUS,
  type Point,
} from './geometry';

/** A circle that a coin's centre must keep out of, or stay in. */
interface CircleBound extends Point {
  radius: number;
  side: 'outside' | 'inside';
}

/** How near to the board's centre, and how far from it, a placed coin's centre may be. */
export const PLACING_RING = {
  inner: CENTRE_CIRCLE_RADIUS + COIN_RADIUS,
  outer: OUTER_CIRCLE_RADIUS - COIN_RADIUS,
};

const OFF_CENTRE_CIRCLE: CircleBound = { ...CENTRE, radius: PLACING_RING.inner, side: 'outside' };
const IN_OUTER_CIRCLE: CircleBound = { ...CENTRE, radius: PLACING_RING.outer, side: 'inside' };

/** The centre, or the free spot nearest to it. */
export function spotNearestCentre(pieces: readonly Point[]): Point {
  return nearestSpot(CENTRE, boundsAround(pieces)) ?? CENTRE;
}

/** The spot nearest to `wanted` where a coin may be placed, unless the ring has no room. */
export function nearestPlacing(pieces: readonly Point[], wanted: Point): Point | undefined {
  return nearestSpot(wanted, [OFF_CENTRE_CIRCLE, IN_OUTER_CIRCLE, ...boundsAround(pieces)]);
}

/** Where a coin goes when the ring has no room: as close outside it as it can. */
export function spotBesideRing(pieces: readonly Point[]): Point {
  return spotNearestCentre([CENTRE, ...pieces]);
}

export function isInPlacingRing(spot: Point): boolean {
  return isAllowedBy(spot, OFF_CENTRE_CIRCLE) && isAllowedBy(spot, IN_OUTER_CIRCLE);
}

function boundsAround(pieces: readonly Point[]): CircleBound[] {
  return pieces.map(({ x, y }) => ({ x, y, radius: 2 * COIN_RADIUS, side: 'outside' }));
}

function isAllowedBy(spot: Point, bound: CircleBound): boolean {
  const beyond = distance(bound, spot) - bound.radius;
  return bound.side === 'outside' ? beyond >= -EPSILON / 2 : beyond <= EPSILON / 2;
}

/**
 * The spot nearest to `wanted` that every bound allows. It is `wanted` itself, its projection onto
 * one circle, or an intersection of two, so only those are tried.
 */
function nearestSpot(wanted: Point, bounds: readonly CircleBound[]): Point | undefined {
  let nearest: Point | undefined;
  let least = Infinity;
  const consider = (spot: Point): void => {
    const away = distance(wanted, spot);
    if (away >= least || !bounds.every((bound) => isAllowedBy(spot, bound))) return;
    nearest = { x: spot.x + 0, y: spot.y + 0 };
    least = away;
  };
  consider(wanted);
  for (const [index, bound] of bounds.entries()) {
    if (Math.abs(distance(wanted, bound) - bound.radius) >= least) continue;
    consider(projectOnto(bound, wanted));
    for (const other of bounds.slice(0, index)) intersections(bound, other).forEach(consider);
  }
  return nearest;
}

function projectOnto(bound: CircleBound, from: Point): Point {
  const away = distance(bound, from);
  if (away < EPSILON) return { x: bound.x + bound.radius, y: bound.y };
  const scale = bound.radius / away;
  return { x: bound.x + (from.x - bound.x) * scale, y: bound.y + (from.y - bound.y) * scale };
}

function intersections(one: CircleBound, other: CircleBound): Point[] {
  const apart = distance(one, other);
  if (apart < EPSILON) return [];
  const along = (apart + (one.radius * one.radius - other.radius * other.radius) / apart) / 2;
  const acrossSquared = one.radius * one.radius - along * along;
  if (acrossSquared < -EPSILON) return [];
  const across = Math.sqrt(Math.max(acrossSquared, 0));
  const ux = (other.x - one.x) / apart;
  const uy = (other.y - one.y) / apart;
  return [across, -across].map((offset) => ({
    x: one.x + ux * along - uy * offset,
    y: one.y + uy * along + ux * offset,
  }));
}
