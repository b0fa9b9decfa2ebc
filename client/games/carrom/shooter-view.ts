import { type Edge, edgeOf, seenFrom, toTable } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import {
  isWithin,
  MAX_SPEED,
  nearestWithin,
  type Span,
  type Stroke,
  strikerSpans,
} from '../../../games/carrom/striker';
import {
  BASE_CIRCLE_RADIUS,
  BASE_CIRCLE_X,
  BASELINE_Y,
  length,
  type Piece,
  type Point,
} from '../../../games/carrom/geometry';

/** The table as it lies on the screen, where edge 0 is the bottom, and the shooter's place at it. */
export interface Stance {
  pieces: Piece[];
  edge: Edge;
  /** Where the striker may stand. */
  spans: Span[];
}

/** A stroke in the terms that a hand adjusts. */
export interface Aim {
  /** Radians to the right of the shooter's straight ahead. */
  bearing: number;
  /** From 0 to 1. */
  power: number;
}

/** Enough to move the striker by about its own width. */
const LEAST_SPEED = 250;
/** Most strokes are gentle, so they get the larger share of the pull. */
const POWER_CURVE = 1.5;

export function stanceOf(G: CarromState, bottom: Edge): Stance {
  const pieces = seenFrom(bottom, G.pieces);
  const edge = ((edgeOf(G.shooter, G.numPlayers) - bottom + 4) % 4) as Edge;
  return { pieces, edge, spans: strikerSpans(pieces, edge, G.rules) };
}

export function strikerAt({ edge }: Stance, x: number): Point {
  return toTable(edge, { x, y: BASELINE_Y });
}

/** The legal place nearest to `wish`. On a base circle, that is its very centre. */
export function snapped({ spans }: Stance, wish: number): number {
  const x = nearestWithin(spans, wish);
  const circle = Math.sign(x) * BASE_CIRCLE_X;
  return Math.abs(x - circle) < BASE_CIRCLE_RADIUS && isWithin(spans, circle) ? circle : x;
}

/** The first legal place that steps of `step` reach, across any coin or gap in the way. */
export function stepped(stance: Stance, x: number, step: number): number {
  for (let wish = x + step; Math.abs(wish) < 2 * BASE_CIRCLE_X; wish += step) {
    const place = snapped(stance, wish);
    if ((place - x) * step > 0) return place;
  }
  return x;
}

export function strokeOf(x: number, { bearing, power }: Aim): Stroke {
  const speed = LEAST_SPEED + (MAX_SPEED - LEAST_SPEED) * power ** POWER_CURVE;
  // Rounding towards zero keeps a full stroke within the limit, and `+ 0` drops a negative zero.
  const tidy = (value: number): number => Math.trunc(value * 100) / 100 + 0;
  return { x: x + 0, vx: tidy(speed * Math.sin(bearing)), vy: tidy(speed * Math.cos(bearing)) };
}

export function aimOf({ vx, vy }: Stroke): Aim {
  const share = Math.max(0, length(vx, vy) - LEAST_SPEED) / (MAX_SPEED - LEAST_SPEED);
  return { bearing: Math.atan2(vx, vy), power: share ** (1 / POWER_CURVE) };
}
