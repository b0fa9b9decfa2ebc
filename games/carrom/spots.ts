// Where a piece that comes back to the table may lie.

import {
  CENTRE,
  CENTRE_CIRCLE_RADIUS,
  COIN_RADIUS,
  distance,
  OUTER_CIRCLE_RADIUS,
  type Point,
  SLACK,
} from './geometry';

/** A circle that a coin's centre must keep out of, or stay in. */
interface Bound extends Point {
  radius: number;
  side: 'outside' | 'inside';
}

/** How near to the table's centre, and how far from it, a placed coin's centre may be. */
export const PLACING_RING = {
  inner: CENTRE_CIRCLE_RADIUS + COIN_RADIUS,
  outer: OUTER_CIRCLE_RADIUS - COIN_RADIUS,
};

const OFF_CENTRE_CIRCLE: Bound = { ...CENTRE, radius: PLACING_RING.inner, side: 'outside' };
const IN_OUTER_CIRCLE: Bound = { ...CENTRE, radius: PLACING_RING.outer, side: 'inside' };

/** The centre, or the free spot nearest to it. */
export function spotNearestCentre(pieces: readonly Point[]): Point {
  return nearestSpot(CENTRE, around(pieces)) ?? CENTRE;
}

/** The spot nearest to `wish` where a coin may be placed, unless the ring has no room. */
export function nearestPlacing(pieces: readonly Point[], wish: Point): Point | undefined {
  return nearestSpot(wish, [OFF_CENTRE_CIRCLE, IN_OUTER_CIRCLE, ...around(pieces)]);
}

/** Where a coin goes when the ring has no room: as close outside it as it can. */
export function spotBesideRing(pieces: readonly Point[]): Point {
  return spotNearestCentre([CENTRE, ...pieces]);
}

export function isInPlacingRing(spot: Point): boolean {
  return obeys(spot, OFF_CENTRE_CIRCLE) && obeys(spot, IN_OUTER_CIRCLE);
}

function around(pieces: readonly Point[]): Bound[] {
  return pieces.map(({ x, y }) => ({ x, y, radius: 2 * COIN_RADIUS, side: 'outside' }));
}

function obeys(spot: Point, bound: Bound): boolean {
  const beyond = distance(bound, spot) - bound.radius;
  return bound.side === 'outside' ? beyond >= -SLACK / 2 : beyond <= SLACK / 2;
}

/** The nearest spot is the wish itself, its foot on one bound, or a crossing of two. */
function nearestSpot(wish: Point, bounds: readonly Bound[]): Point | undefined {
  let nearest: Point | undefined;
  let least = Infinity;
  const consider = (spot: Point): void => {
    const away = distance(wish, spot);
    if (away >= least || !bounds.every((bound) => obeys(spot, bound))) return;
    nearest = { x: spot.x + 0, y: spot.y + 0 };
    least = away;
  };
  consider(wish);
  for (const [index, bound] of bounds.entries()) {
    if (Math.abs(distance(wish, bound) - bound.radius) >= least) continue;
    consider(footOn(bound, wish));
    for (const other of bounds.slice(0, index)) crossings(bound, other).forEach(consider);
  }
  return nearest;
}

function footOn(bound: Bound, from: Point): Point {
  const away = distance(bound, from);
  if (away < SLACK) return { x: bound.x + bound.radius, y: bound.y };
  const scale = bound.radius / away;
  return { x: bound.x + (from.x - bound.x) * scale, y: bound.y + (from.y - bound.y) * scale };
}

function crossings(one: Bound, other: Bound): Point[] {
  const apart = distance(one, other);
  if (apart < SLACK) return [];
  const along = (apart + (one.radius * one.radius - other.radius * other.radius) / apart) / 2;
  const acrossSquared = one.radius * one.radius - along * along;
  if (acrossSquared < -SLACK) return [];
  const across = Math.sqrt(Math.max(acrossSquared, 0));
  const ux = (other.x - one.x) / apart;
  const uy = (other.y - one.y) / apart;
  return [across, -across].map((offset) => ({
    x: one.x + ux * along - uy * offset,
    y: one.y + uy * along + ux * offset,
  }));
}
