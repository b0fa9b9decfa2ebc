import { CASTLE, ringOf } from '../../../games/ringo/cells';
import type { RingoMove } from '../../../games/ringo/rules';
import { centreOf, degreesOf, type Point, polar, ringRadius } from './geometry';

const SEGMENTS = 16;

export function lineBetween(start: Point, end: Point): Point[] {
  return sample((share) => ({
    x: start.x + (end.x - start.x) * share,
    y: start.y + (end.y - start.y) * share,
  }));
}

/**
 * The points that a piece passes through: along its ring when it moves sideways, and otherwise
 * straight.
 */
export function routeOf({ from, to, captured }: RingoMove, rings: number): Point[] {
  if (to === CASTLE || captured === CASTLE || ringOf(from) !== ringOf(to)) {
    return lineBetween(centreOf(from, rings), centreOf(to, rings));
  }
  const shortestTurn = ((degreesOf(to) - degreesOf(from) + 540) % 360) - 180;
  const radius = ringRadius(ringOf(from), rings);
  return sample((share) => polar(radius, degreesOf(from) + shortestTurn * share));
}

export function pathThrough(points: Point[]): string {
  return `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;
}

function sample(pointAt: (share: number) => Point): Point[] {
  return Array.from({ length: SEGMENTS + 1 }, (_, index) => pointAt(index / SEGMENTS));
}
