// How velocities and spins change when a piece hits another piece or the frame. An impact has a
// head-on impulse, and a sideways one from friction.

import { HALF_SURFACE } from '../geometry';
import { CORNER_RESTITUTION, type Disc, FRAME_RESTITUTION, GRIP, PIECE_RESTITUTION } from './disc';

/**
 * Pieces part at this speed at least, in mm/s. Without a floor, one piece pushing another would
 * meet it infinitely often in a finite time.
 */
const LEAST_PARTING = 1;
/**
 * Every collision loses this much energy at least, in g·mm²/s², so there are finitely many. A coin
 * with only this much would slide 25 nm. Without it, a row of touching coins can collide for ever.
 */
const LEAST_LOSS = 0.1;

/**
 * The sideways impulse of an impact in which one rim slips past the other at `slip`: enough to turn
 * the slip round, if friction allows. Both impulses are given as the change of a relative velocity.
 */
export function sidewaysImpulse(slip: number, headOn: number, friction: number): number {
  if (friction === 0) return 0;
  const most = friction * Math.abs(headOn);
  const grip = GRIP * slip;
  return grip > most ? most : grip < -most ? -most : grip;
}

/** Bounces two touching pieces off each other. */
export function collide(a: Disc, b: Disc, friction: number): void {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const apart = Math.sqrt(dx * dx + dy * dy);
  const nx = dx / apart;
  const ny = dy / apart;
  const closing = a.speed * (a.ux * nx + a.uy * ny) - b.speed * (b.ux * nx + b.uy * ny);
  const parting = Math.max(PIECE_RESTITUTION * closing, LEAST_PARTING);
  const change = (closing + parting) / (a.mass + b.mass);
  const slip =
    a.speed * (a.uy * nx - a.ux * ny + a.spin) - b.speed * (b.uy * nx - b.ux * ny - b.spin);
  const drag = sidewaysImpulse(slip, closing + parting, friction) / (a.mass + b.mass);

  const ax = a.speed * a.ux - change * b.mass * nx + drag * b.mass * ny;
  const ay = a.speed * a.uy - change * b.mass * ny - drag * b.mass * nx;
  const bx = b.speed * b.ux + change * a.mass * nx - drag * a.mass * ny;
  const by = b.speed * b.uy + change * a.mass * ny + drag * a.mass * nx;
  const aRim = a.rimSpeed() - 2 * drag * b.mass;
  const bRim = b.rimSpeed() - 2 * drag * a.mass;

  // The least parting speed must not add energy, so both pieces are slowed to make up for it.
  let kept = 1;
  if (parting === LEAST_PARTING) {
    const spinBefore = spinEnergy(a, a.rimSpeed()) + spinEnergy(b, b.rimSpeed());
    const spinAfter = spinEnergy(a, aRim) + spinEnergy(b, bRim);
    const before = (a.mass * a.speed * a.speed + b.mass * b.speed * b.speed) / 2 + spinBefore;
    const after = (a.mass * (ax * ax + ay * ay) + b.mass * (bx * bx + by * by)) / 2 + spinAfter;
    kept = Math.sqrt(Math.min(Math.max(before - LEAST_LOSS, 0) / after, 1));
  }
  a.setVelocity(ax * kept, ay * kept, aRim * kept);
  b.setVelocity(bx * kept, by * kept, bRim * kept);
}

function spinEnergy({ mass }: Disc, rimSpeed: number): number {
  return (mass * rimSpeed * rimSpeed) / 4;
}

/** Bounces a piece off the frame at the left or right. */
export function reboundOffSide(disc: Disc, friction: number): void {
  const { speed, ux, uy, spin } = disc;
  const side = Math.sign(ux);
  const restitution = frameRestitution(disc);
  const drag = sidewaysImpulse(
    speed * (side * uy + spin),
    (1 + restitution) * speed * ux,
    friction,
  );
  disc.x = side * (HALF_SURFACE - disc.radius);
  disc.setVelocity(-restitution * speed * ux, speed * uy - side * drag, speed * spin - 2 * drag);
}

/** Bounces a piece off the frame at the near or far end. */
export function reboundOffEnd(disc: Disc, friction: number): void {
  const { speed, ux, uy, spin } = disc;
  const end = Math.sign(uy);
  const restitution = frameRestitution(disc);
  const drag = sidewaysImpulse(speed * (spin - end * ux), (1 + restitution) * speed * uy, friction);
  disc.y = end * (HALF_SURFACE - disc.radius);
  disc.setVelocity(speed * ux + end * drag, -restitution * speed * uy, speed * spin - 2 * drag);
}

function frameRestitution({ sinking }: Disc): number {
  return sinking ? CORNER_RESTITUTION : FRAME_RESTITUTION;
}
