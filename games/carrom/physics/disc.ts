// The physical constants, and the state of one piece while a stroke is simulated.

import { COIN_RADIUS, type Physics, STRIKER_RADIUS } from '../geometry';

const SURFACE_FRICTION = 0.075;
const GRAVITY = 9810;
/** How fast friction slows a sliding piece, in mm/s². */
export const DECELERATION = SURFACE_FRICTION * GRAVITY;
export const PIECE_RESTITUTION = 0.85;
export const FRAME_RESTITUTION = 0.8;
/** At the frame behind a real pocket. A piece meets it tilted and sinking, so it rebounds less. */
export const CORNER_RESTITUTION = 0.6;
/** How long a centre must stay over a real pocket, in seconds: a fall of 4 mm, half a coin's depth. */
export const FALL_SECONDS = 0.029;

/** The greatest sideways impulse of an impact, as a share of the head-on one. */
export interface Friction {
  rim: number;
  frame: number;
}
/** The rim's is measured on film, and the frame's is an estimate. */
const FRICTION: Friction = { rim: 0.11, frame: 0.11 };
const NO_FRICTION: Friction = { rim: 0, frame: 0 };

export function frictionOf({ spin }: Physics): Friction {
  return spin ? FRICTION : NO_FRICTION;
}

/** Rims that grip spring back: they part slipping the other way, at this share of their slip. */
const SLIP_RESTITUTION = 0.25;
/**
 * The sideways impulse that does so, for each unit of slip. An impulse changes a disc's rim speed by
 * twice as much as its velocity, and so its slip by three times as much.
 */
export const GRIP = (1 + SLIP_RESTITUTION) / 3;

/** In grams. */
export const COIN_MASS = 5.5;
export const STRIKER_MASS = 15;

/** Below this speed, in mm/s, a piece would slide less than a nanometre. */
const STANDSTILL = 0.01;

/**
 * What ends a straight slide. The side frames are left and right, the end frames near and far. At
 * `rimIn` and `rimOut` a piece's centre comes over a pocket and leaves it; at `drop` it is pocketed.
 */
export const EventKind = {
  stop: 0,
  sideFrame: 1,
  endFrame: 2,
  piece: 3,
  rimIn: 4,
  rimOut: 5,
  drop: 6,
} as const;
export type EventKind = (typeof EventKind)[keyof typeof EventKind];

/** A piece during a stroke: at `x`, `y` at the time `since`, and sliding straight on from there. */
export class Disc {
  x = 0;
  y = 0;
  since = 0;
  speed = 0;
  /** The heading, a unit vector. */
  ux = 0;
  uy = 0;
  /**
   * The rim's speed around the centre, anticlockwise, as a multiple of `speed`. It holds for a whole
   * slide, since a piece stops spinning as it stops sliding.
   */
  spin = 0;
  radius = COIN_RADIUS;
  mass = COIN_MASS;
  pocketed = false;
  /** Whether its centre is over a real pocket, and if so, when it drops unless it gets out. */
  sinking = false;
  dropsAt = 0;

  /** Counts changes of course, so that a prediction made before the latest is known to be stale. */
  courseChanges = 0;
  /** The predicted end of this slide, and its time in seconds. */
  nextEvent: EventKind = EventKind.stop;
  nextAt = 0;
  /** For a collision: the other piece, and its count of changes when this was predicted. */
  partner: Disc = this;
  partnerCourseChanges = 0;
  /**
   * A box around all that the piece sweeps until its next event: its middle, and half its sides.
   */
  boxX = 0;
  boxY = 0;
  boxHalfX = 0;
  boxHalfY = 0;

  /** The piece's place in the list that the simulator was given; the striker comes last. */
  index = 0;

  static striker(): Disc {
    const disc = new Disc();
    disc.radius = STRIKER_RADIUS;
    disc.mass = STRIKER_MASS;
    return disc;
  }

  restAt(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.since = 0;
    this.speed = 0;
    this.ux = 0;
    this.uy = 0;
    this.spin = 0;
    this.pocketed = false;
    this.sinking = false;
  }

  slideUntil(time: number): void {
    const elapsed = time - this.since;
    this.since = time;
    if (this.speed === 0) return;
    const slid = (this.speed - (DECELERATION / 2) * elapsed) * elapsed;
    this.x += this.ux * slid;
    this.y += this.uy * slid;
    this.speed = Math.max(this.speed - DECELERATION * elapsed, 0);
  }

  /** In mm/s, anticlockwise. */
  rimSpeed(): number {
    return this.spin * this.speed;
  }

  setVelocity(vx: number, vy: number, rimSpeed = 0): void {
    const speed = Math.sqrt(vx * vx + vy * vy);
    this.courseChanges++;
    if (speed < STANDSTILL) {
      this.speed = 0;
      return;
    }
    this.speed = speed;
    this.ux = vx / speed;
    this.uy = vy / speed;
    this.spin = rimSpeed / speed;
  }
}

// A set of pieces is a bit mask of their indices. To visit each, take `lowest(set)` in the loop
// `for (; set; set = withoutLowest(set))`.

export function lowest(set: number): number {
  return 31 - Math.clz32(set & -set);
}

export function withoutLowest(set: number): number {
  return set & (set - 1);
}
