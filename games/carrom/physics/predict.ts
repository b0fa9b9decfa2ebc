// Predicts a sliding piece's next event. `predictNextEvent` sets it, and the other predictions may
// replace it with an earlier one. They write to the piece instead of returning a time, because
// returning a fractional number costs an allocation. Tests whose result is hard to guess are turned
// into bits with `Number`: as branches, the processor would often mispredict them.

import { EPSILON, HALF_SURFACE, POCKET_OFFSET, POCKET_RADIUS } from '../geometry';
import { DECELERATION, type Disc, EventKind, lowest, withoutLowest } from './disc';

/** Two sliding pieces touch once they are this close, in mm. */
const CONTACT_GAP = 1e-9;
/** Touching pieces that part more slowly than this, in mm/s, still press on each other. */
const PRESSING = 1e-3;
/** A gap, in mm, that neither rounding nor the slowest parting can account for. */
const CLEARANCE = 0.02;
/** A centre is over a pocket only if it is this far out on both axes. */
const CORNER = POCKET_OFFSET - POCKET_RADIUS - CLEARANCE;

/** Predicts from scratch: the first of stopping, the frame, a pocket's rim and a piece at rest. */
export function predictNextEvent(disc: Disc, discs: readonly Disc[], resting: number): void {
  const { x, y, ux, uy, speed, radius } = disc;
  let run = (speed * speed) / (2 * DECELERATION);
  let next: EventKind = EventKind.stop;

  const limit = HALF_SURFACE - radius;
  if (Math.abs(x + ux * run) > limit && ux !== 0) {
    const toSide = (signOf(ux) * limit - x) / ux;
    if (toSide < run) {
      run = Math.max(toSide, 0);
      next = EventKind.sideFrame;
    }
  }
  if (Math.abs(y + uy * run) > limit && uy !== 0) {
    const toEnd = (signOf(uy) * limit - y) / uy;
    if (toEnd < run) {
      run = Math.max(toEnd, 0);
      next = EventKind.endFrame;
    }
  }

  if (disc.sinking) {
    const dx = Math.sign(x) * POCKET_OFFSET - x;
    const dy = Math.sign(y) * POCKET_OFFSET - y;
    const across = dx * uy - dy * ux;
    const halfChord = Math.sqrt(Math.max(POCKET_RADIUS * POCKET_RADIUS - across * across, 0));
    const toRim = dx * ux + dy * uy + halfChord;
    if (toRim < run) {
      run = Math.max(toRim, 0);
      next = EventKind.rimOut;
    }
  } else if (
    (Number(Math.abs(x) > CORNER) | Number(Math.abs(x + ux * run) > CORNER)) &
    (Number(Math.abs(y) > CORNER) | Number(Math.abs(y + uy * run) > CORNER))
  ) {
    // The slide's box reaches a corner. It can cross the pocket where it starts, or where it ends.
    for (let end = 0; end < 2; end++) {
      const dx = signOf(x + ux * run * end) * POCKET_OFFSET - x;
      const dy = signOf(y + uy * run * end) * POCKET_OFFSET - y;
      const across = dx * uy - dy * ux;
      if (Math.abs(across) >= POCKET_RADIUS) continue;
      const along = dx * ux + dy * uy;
      const toRim = along - Math.sqrt(POCKET_RADIUS * POCKET_RADIUS - across * across);
      if (along > 0 && toRim < run) {
        run = Math.max(toRim, 0);
        next = EventKind.rimIn;
        break;
      }
    }
  }

  for (let set = inLineWith(disc, discs, resting); set; set = withoutLowest(set)) {
    const other = discs[lowest(set)];
    const dx = other.x - x;
    const dy = other.y - y;
    const across = dx * uy - dy * ux;
    const reach = radius + other.radius;
    const along = dx * ux + dy * uy;
    const toContact = along - Math.sqrt(reach * reach - across * across);
    if (toContact < run) {
      run = Math.max(toContact, 0);
      next = EventKind.piece;
      disc.partner = other;
      disc.partnerCourseChanges = other.courseChanges;
    }
  }

  disc.boxX = x + (ux * run) / 2;
  disc.boxY = y + (uy * run) / 2;
  disc.boxHalfX = Math.abs(ux * run) / 2 + radius;
  disc.boxHalfY = Math.abs(uy * run) / 2 + radius;
  disc.nextEvent = next;
  disc.nextAt =
    disc.since + (next === EventKind.stop ? speed / DECELERATION : timeToSlide(speed, run));
}

/** The pieces of `among` that lie across a piece's line, ahead of it. */
function inLineWith(disc: Disc, discs: readonly Disc[], among: number): number {
  const { x, y, ux, uy, radius } = disc;
  let found = 0;
  for (let set = among; set; set = withoutLowest(set)) {
    const other = discs[lowest(set)];
    const dx = other.x - x;
    const dy = other.y - y;
    const isInLine = Number(Math.abs(dx * uy - dy * ux) < radius + other.radius);
    found |= (isInLine & Number(dx * ux + dy * uy > 0)) << other.index;
  }
  return found;
}

/**
 * The pieces of `among` whose swept boxes overlap a piece's own. No other sliding piece can meet
 * it.
 */
export function withOverlappingBoxes(disc: Disc, discs: readonly Disc[], among: number): number {
  let found = 0;
  for (let set = among; set; set = withoutLowest(set)) {
    const other = discs[lowest(set)];
    const apartX = Math.abs(disc.boxX - other.boxX) - disc.boxHalfX - other.boxHalfX;
    const apartY = Math.abs(disc.boxY - other.boxY) - disc.boxHalfY - other.boxHalfY;
    found |= (Number(apartX < EPSILON) & Number(apartY < EPSILON)) << other.index;
  }
  return found;
}

/** Predicts whether a sliding piece hits one that has just come to rest. */
export function predictRestingContact(disc: Disc, resting: Disc): void {
  const elapsed = resting.since - disc.since;
  const slid = (disc.speed - (DECELERATION / 2) * elapsed) * elapsed;
  const dx = resting.x - disc.x;
  const dy = resting.y - disc.y;
  const across = dx * disc.uy - dy * disc.ux;
  const along = dx * disc.ux + dy * disc.uy;
  const reach = disc.radius + resting.radius;
  if (Math.abs(across) >= reach || along <= slid) return;
  const run = Math.max(along - Math.sqrt(reach * reach - across * across), slid);
  if (2 * DECELERATION * run >= disc.speed * disc.speed) return;
  const at = Math.max(disc.since + timeToSlide(disc.speed, run), resting.since);
  if (at >= disc.nextAt) return;
  disc.nextEvent = EventKind.piece;
  disc.nextAt = at;
  disc.partner = resting;
  disc.partnerCourseChanges = resting.courseChanges;
}

/**
 * Predicts whether `disc`, which has been advanced to the present, hits another sliding piece.
 * Their squared distance is a quartic in time. The gap measured along the present line of centres
 * is only a quadratic, and is never more than the true gap, so stepping to its root closes in on
 * the contact without passing it.
 */
export function predictSlidingContact(disc: Disc, other: Disc): void {
  const horizon = Math.min(disc.nextAt, other.nextAt) - disc.since;
  const elapsed = disc.since - other.since;
  const otherSlid = (other.speed - (DECELERATION / 2) * elapsed) * elapsed;
  const otherSpeed = other.speed - DECELERATION * elapsed;
  const reach = disc.radius + other.radius;

  const ax = DECELERATION * (disc.ux - other.ux);
  const ay = DECELERATION * (disc.uy - other.uy);
  let vx = other.ux * otherSpeed - disc.ux * disc.speed;
  let vy = other.uy * otherSpeed - disc.uy * disc.speed;
  let dx = other.x + other.ux * otherSlid - disc.x;
  let dy = other.y + other.uy * otherSlid - disc.y;

  // Most pairs are dismissed here, with no root to take. Up to the horizon the quadratic stays
  // within its Bézier control points, so it is enough that these lie clear of contact.
  const squared = dx * dx + dy * dy;
  const middle = squared + ((dx * vx + dy * vy) * horizon) / 2;
  const end = 2 * middle - squared + ((dx * ax + dy * ay) * horizon * horizon) / 2;
  const clear = (reach + CLEARANCE) * (reach + CLEARANCE) * squared;
  if (Number(middle * Math.abs(middle) > clear) & Number(end * Math.abs(end) > clear)) return;

  for (let time = 0; time < horizon;) {
    const apart = Math.sqrt(dx * dx + dy * dy);
    const perApart = 1 / apart;
    const gap = Math.max(apart - reach, 0);
    const opening = (dx * vx + dy * vy) * perApart;
    if (gap <= CONTACT_GAP && opening < PRESSING) {
      disc.nextEvent = EventKind.piece;
      disc.nextAt = disc.since + time;
      disc.partner = other;
      disc.partnerCourseChanges = other.courseChanges;
      return;
    }
    const bend = (dx * ax + dy * ay) * perApart;
    const discriminant = opening * opening - 2 * bend * gap;
    if (discriminant < 0 || (opening >= 0 && bend >= 0)) return;
    // Of the two formulas for the root, use the one that loses no precision to cancellation.
    const root = Math.sqrt(discriminant);
    const step = opening < 0 ? (2 * gap) / (root - opening) : (opening + root) / -bend;
    time += step;
    dx += (vx + (ax / 2) * step) * step;
    dy += (vy + (ay / 2) * step) * step;
    vx += ax * step;
    vy += ay * step;
  }
}

/** Like `Math.sign` without its branches, and with -1 for zero. */
function signOf(value: number): number {
  return 2 * Number(value > 0) - 1;
}

function timeToSlide(speed: number, run: number): number {
  return (2 * run) / (speed + Math.sqrt(Math.max(speed * speed - 2 * DECELERATION * run, 0)));
}
