// How velocities change when a piece hits another piece or the frame.

import { HALF_SURFACE } from '../geometry';
import { CORNER_RESTITUTION, type Disc, FRAME_RESTITUTION, PIECE_RESTITUTION } from './disc';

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

/** Bounces two touching pieces off each other. They are smooth, so nothing spins. */
export function collide(a: Disc, b: Disc): void {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const apart = Math.sqrt(dx * dx + dy * dy);
  const nx = dx / apart;
  const ny = dy / apart;
  const closing = a.speed * (a.ux * nx + a.uy * ny) - b.speed * (b.ux * nx + b.uy * ny);
  const parting = Math.max(PIECE_RESTITUTION * closing, LEAST_PARTING);
  const change = (closing + parting) / (a.mass + b.mass);

  const ax = a.speed * a.ux - change * b.mass * nx;
  const ay = a.speed * a.uy - change * b.mass * ny;
  const bx = b.speed * b.ux + change * a.mass * nx;
  const by = b.speed * b.uy + change * a.mass * ny;

  // The least parting speed must not add energy, so both pieces are slowed to make up for it.
  let kept = 1;
  if (parting === LEAST_PARTING) {
    const before = (a.mass * a.speed * a.speed + b.mass * b.speed * b.speed) / 2;
    const after = (a.mass * (ax * ax + ay * ay) + b.mass * (bx * bx + by * by)) / 2;
    kept = Math.sqrt(Math.min(Math.max(before - LEAST_LOSS, 0) / after, 1));
  }
  a.setVelocity(ax * kept, ay * kept);
  b.setVelocity(bx * kept, by * kept);
}

/** Bounces a piece off the frame at the left or right. */
export function reboundOffSide(disc: Disc): void {
  disc.x = Math.sign(disc.ux) * (HALF_SURFACE - disc.radius);
  disc.setVelocity(-frameRestitution(disc) * disc.speed * disc.ux, disc.speed * disc.uy);
}

/** Bounces a piece off the frame at the near or far end. */
export function reboundOffEnd(disc: Disc): void {
  disc.y = Math.sign(disc.uy) * (HALF_SURFACE - disc.radius);
  disc.setVelocity(disc.speed * disc.ux, -frameRestitution(disc) * disc.speed * disc.uy);
}

function frameRestitution({ sinking }: Disc): number {
  return sinking ? CORNER_RESTITUTION : FRAME_RESTITUTION;
}
