// The shooter's situation as the screen shows it, and the conversions between what a player adjusts
// (place, bearing, power) and a legal stroke.

import {
  BASE_CIRCLE_RADIUS,
  BASE_CIRCLE_X,
  BASELINE_Y,
  HALF_SURFACE,
  magnitude,
  type Physics,
  physicsOf,
  type Piece,
  type Point,
} from '../../../games/carrom/geometry';
import { type AimingGuide, buildGuide } from '../../../games/carrom/physics/guide';
import { type Edge, edgeOf, fromView, seenFrom } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import {
  isWithin,
  MAX_SPEED,
  nearestWithin,
  type Span,
  strikerSpans,
  type Stroke,
} from '../../../games/carrom/striker';

/** The pieces and the shooter's edge, turned so that edge 0 is the bottom of the screen. */
export interface ShooterView {
  pieces: Piece[];
  edge: Edge;
  /** Where the striker may stand. */
  spans: Span[];
  physics: Physics;
}

/** A stroke's direction and strength, as a player adjusts them. */
export interface StrikerAim {
  /** Radians to the right of the shooter's straight ahead. */
  bearing: number;
  /** From 0 to 1. */
  power: number;
}

/** Where the striker stands on the baseline and, once it is aimed, how. */
export interface StrikerPose {
  x: number;
  aim?: StrikerAim;
}

/** Enough to move the striker by about its own width. */
const LEAST_SPEED = 250;
/** Most strokes are gentle, so they get the larger share of the pull. */
const POWER_CURVE = 1.5;

/** Where a seat is on a screen that has the edge `bottom` at its foot. */
export function edgeOnScreen({ numPlayers }: CarromState, seat: number, bottom: Edge): Edge {
  return ((edgeOf(seat, numPlayers) - bottom + 4) % 4) as Edge;
}

export function shooterViewOf(G: CarromState, bottom: Edge): ShooterView {
  const pieces = seenFrom(bottom, G.pieces);
  const edge = edgeOnScreen(G, G.shooter, bottom);
  return { pieces, edge, spans: strikerSpans(pieces, edge, G.rules), physics: physicsOf(G) };
}

export function guideOf({ pieces, edge, physics }: ShooterView, stroke: Stroke): AimingGuide {
  return buildGuide(pieces, edge, stroke, physics);
}

/** How far it is from a point to the frame, along a unit vector. */
export function roomToFrame(from: Point, heading: Point): number {
  const along = (at: number, way: number): number =>
    (HALF_SURFACE - Math.sign(way) * at) / Math.abs(way);
  return Math.min(along(from.x, heading.x), along(from.y, heading.y));
}

export function strikerPoint({ edge }: ShooterView, x: number): Point {
  return fromView(edge, { x, y: BASELINE_Y });
}

/** The legal place nearest to `wanted`. On a base circle, that is its very centre. */
export function snapStriker({ spans }: ShooterView, wanted: number): number {
  const x = nearestWithin(spans, wanted);
  const circle = Math.sign(x) * BASE_CIRCLE_X;
  return Math.abs(x - circle) < BASE_CIRCLE_RADIUS && isWithin(spans, circle) ? circle : x;
}

/** Moves the striker by `step`, or by as many as it takes to pass a coin or a gap in the way. */
export function stepStriker(shooterView: ShooterView, x: number, step: number): number {
  for (let wanted = x + step; Math.abs(wanted) < 2 * BASE_CIRCLE_X; wanted += step) {
    const place = snapStriker(shooterView, wanted);
    if ((place - x) * step > 0) return place;
  }
  return x;
}

export function strokeOf(x: number, { bearing, power }: StrikerAim): Stroke {
  const speed = LEAST_SPEED + (MAX_SPEED - LEAST_SPEED) * power ** POWER_CURVE;
  // Rounding towards zero keeps a full stroke within the limit, and `+ 0` drops a negative zero.
  const tidy = (value: number): number => Math.trunc(value * 100) / 100 + 0;
  return { x: x + 0, vx: tidy(speed * Math.sin(bearing)), vy: tidy(speed * Math.cos(bearing)) };
}

export function aimOf({ vx, vy }: Stroke): StrikerAim {
  const share = Math.max(0, magnitude(vx, vy) - LEAST_SPEED) / (MAX_SPEED - LEAST_SPEED);
  return { bearing: Math.atan2(vx, vy), power: share ** (1 / POWER_CURVE) };
}

export function poseOf(stroke: Stroke): StrikerPose {
  return { x: stroke.x, aim: aimOf(stroke) };
}
