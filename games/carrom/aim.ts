// Working out strokes by geometry, in the shooter's view. Only `isPathClear` looks at what is in
// the way.

import {
  BASELINE_Y,
  COIN_RADIUS,
  distance,
  HALF_SURFACE,
  magnitude,
  type Physics,
  type Point,
  STRIKER_RADIUS,
} from './geometry';
import { sidewaysImpulse } from './physics/collisions';
import {
  COIN_MASS,
  DECELERATION,
  FRAME_RESTITUTION,
  frictionOf,
  GRIP,
  PIECE_RESTITUTION,
  STRIKER_MASS,
} from './physics/disc';
import { MAX_SPEED, type Span, type Stroke } from './striker';

/** Where a piece's centre must pass, and how fast it must be there. */
export interface Waypoint extends Point {
  speed: number;
}

/** Where a piece sets out from, with its `spin` as a `Disc` has it. */
export interface Start extends Point {
  spin?: number;
}

/** A side of the frame: the axis that it cuts, and on which side of the centre. */
export interface Cushion {
  axis: 'x' | 'y';
  sign: 1 | -1;
}

export const CUSHIONS: readonly Cushion[] = [
  { axis: 'y', sign: 1 },
  { axis: 'x', sign: 1 },
  { axis: 'x', sign: -1 },
  { axis: 'y', sign: -1 },
];

/** The piece that hits a coin. A straight hit gives the coin `transfer` times its speed. */
interface Hitter {
  radius: number;
  transfer: number;
}

export const STRIKER: Hitter = {
  radius: STRIKER_RADIUS,
  transfer: ((1 + PIECE_RESTITUTION) * STRIKER_MASS) / (STRIKER_MASS + COIN_MASS),
};
export const COIN: Hitter = { radius: COIN_RADIUS, transfer: (1 + PIECE_RESTITUTION) / 2 };

/** The cosine of the thinnest cut worth trying, about 81 degrees. */
const THINNEST_CUT = 0.15;
/** The throw depends on the cut, and so on the allowance made for it. Each round quarters the error. */
const THROW_ROUNDS = 4;

/** How fast a piece must leave `from` to meet `goal`. */
export function launchSpeed(from: Point, goal: Waypoint): number {
  return Math.sqrt(goal.speed * goal.speed + 2 * DECELERATION * distance(from, goal));
}

/** Where a hitter's centre must be to send `coin` towards `towards`, were there no throw. */
export function contactPoint(coin: Point, towards: Point, hitter: Hitter): Point {
  const scale = (hitter.radius + COIN_RADIUS) / distance(coin, towards);
  return { x: coin.x - (towards.x - coin.x) * scale, y: coin.y - (towards.y - coin.y) * scale };
}

/** The cosine of the cut, for a hitter that slides from `from` to `contact`. Straight is 1. */
export function cutCosine(from: Point, contact: Point, coin: Point): number {
  const along =
    (contact.x - from.x) * (coin.x - contact.x) + (contact.y - from.y) * (coin.y - contact.y);
  return along / (distance(from, contact) * distance(contact, coin));
}

/**
 * Where and how fast a hitter from `from` must hit `coin` to send it to `goal`, unless the cut is
 * too thin.
 */
export function contactWaypoint(
  coin: Point,
  goal: Waypoint,
  from: Start,
  hitter: Hitter,
  physics: Physics,
): Waypoint | undefined {
  let contact = contactPoint(coin, goal, hitter);
  for (let round = 0; physics.spin && round < THROW_ROUNDS; round++) {
    const thrown = throwOf(from, contact, coin, physics);
    const x = goal.x + thrown * (goal.y - coin.y);
    contact = contactPoint(coin, { x, y: goal.y - thrown * (goal.x - coin.x) }, hitter);
  }
  const cut = cutCosine(from, contact, coin);
  if (!(cut > THINNEST_CUT)) return undefined;
  return { x: contact.x, y: contact.y, speed: launchSpeed(coin, goal) / (hitter.transfer * cut) };
}

/** The tangent of the angle, anticlockwise, by which `coin` is thrown off the line of centres. */
function throwOf(from: Start, contact: Point, coin: Point, physics: Physics): number {
  const across =
    (contact.y - from.y) * (coin.x - contact.x) - (contact.x - from.x) * (coin.y - contact.y);
  const slip = across / (distance(from, contact) * distance(contact, coin)) + (from.spin ?? 0);
  const headOn = (1 + PIECE_RESTITUTION) * cutCosine(from, contact, coin);
  return sidewaysImpulse(slip, headOn, frictionOf(physics).rim) / headOn;
}

/** A way to a goal off a cushion. */
export interface Rebound {
  /** What to aim at. Its speed is near enough, not exact. */
  image: Waypoint;
  /** Where the piece meets the cushion, and how it then spins. */
  turn: Start;
}

/**
 * How a piece with no spin gets from `from` to `goal` off `cushion`. The frame takes speed across
 * itself, so the image lies further behind it than in a mirror. Friction moves it along the frame.
 */
export function reboundTo(
  goal: Waypoint,
  from: Point,
  { axis, sign }: Cushion,
  radius: number,
  physics: Physics,
): Rebound {
  const along = axis === 'x' ? 'y' : 'x';
  const limit = sign * (HALF_SURFACE - radius);
  const before = Math.abs(limit - from[axis]);
  const behind = Math.abs(limit - goal[axis]) / FRAME_RESTITUTION;
  const offset = goal[along] - from[along];

  // Speeds along the frame are given as shares of the speed towards it.
  const slopeIfGripped = offset / (before + (1 - GRIP) * behind);
  const drag = sidewaysImpulse(slopeIfGripped, 1 + FRAME_RESTITUTION, frictionOf(physics).frame);
  const slope = (offset + drag * behind) / (before + behind);
  const rim = 2 * drag * (axis === 'x' ? -sign : sign);

  const pointAt = (run: number): Point => {
    const [across, sideways] = [from[axis] + sign * run, from[along] + slope * run];
    return axis === 'x' ? { x: across, y: sideways } : { x: sideways, y: across };
  };
  return {
    image: { ...pointAt(before + behind), speed: goal.speed / FRAME_RESTITUTION },
    turn: { ...pointAt(before), spin: rim / magnitude(FRAME_RESTITUTION, slope - drag) },
  };
}

export function strikerAt(x: number): Point {
  return { x, y: BASELINE_Y };
}

/** The stroke from `x` that meets `goal`, at the top speed if it needs more. */
export function strokeFor(x: number, goal: Waypoint): Stroke {
  return strokeAlong(x, goal.x - x, goal.y - BASELINE_Y, launchSpeed(strikerAt(x), goal));
}

export function strokeAlong(x: number, dx: number, dy: number, speed: number): Stroke {
  const scale = Math.min(speed, MAX_SPEED) / (magnitude(dx, dy) || 1);
  return { x, vx: dx * scale + 0, vy: dy * scale + 0 };
}

/** Places for the striker at most `gap` apart. A short span, such as a base circle, gives one. */
export function placesAlong(spans: readonly Span[], gap: number): number[] {
  return spans.flatMap(([from, to]) => {
    const steps = Math.ceil((to - from) / gap);
    if (to - from < STRIKER_RADIUS) return [(from + to) / 2];
    return Array.from({ length: steps + 1 }, (_, step) => from + ((to - from) * step) / steps);
  });
}

/** Whether a piece can slide from `from` to `to` without touching any of `pieces` but `except`. */
export function isPathClear(
  from: Point,
  to: Point,
  radius: number,
  pieces: readonly Point[],
  except: Point,
  count = pieces.length,
): boolean {
  const run = distance(from, to);
  const ux = (to.x - from.x) / run;
  const uy = (to.y - from.y) / run;
  const reach = radius + COIN_RADIUS;
  for (let index = 0; index < count; index++) {
    const piece = pieces[index];
    const dx = piece.x - from.x;
    const dy = piece.y - from.y;
    const across = dx * uy - dy * ux;
    if (Math.abs(across) >= reach || piece === except) continue;
    const along = dx * ux + dy * uy;
    if (along > 0 && along - Math.sqrt(reach * reach - across * across) < run) return false;
  }
  return true;
}
