/**
 * Pulling back to aim, in CSS pixels. A pull is measured from wherever it began, so a player
 * short of room behind the striker can begin it further up the board.
 */

import { distance } from '../../../../games/carrom/geometry';
import { clamp, DEGREE, lerp, wrapAngle } from '../maths';
import type { StrikerAim } from '../shooter-view';
import { beforeLift, extendTrail, type TimedPoint, type Trail } from './pointer';

export interface Pull {
  origin: TimedPoint;
  /** Each aim is as seen from the bottom of the screen. */
  trail: Trail<{ aim?: StrikerAim }>;
  boardWidth: number;
  window: { width: number; height: number };
}

/** A pull shorter than this is no stroke: letting go there cancels. */
export const DEAD_ZONE_PX = 12;
export const FULL_PULL_OF_BOARD = 0.36;
const SHORTEST_FULL_PULL_PX = 44;
/** A finger cannot be followed right to the edge of the glass. */
const EDGE_PX = 10;

/** A slow finger turns the aim by only this share of its own turn, which gives fine aim. */
export const FINE_RATIO = 0.2;
const CREEP_PX_PER_MS = 0.06;
const SWEEP_PX_PER_MS = 0.3;
/** How far fine aim may leave the aim behind the finger. */
const MOST_LAG = 10 * DEGREE;
const FRAME_MS = 17;

function bearingOf(origin: TimedPoint, at: TimedPoint): number {
  return Math.atan2(origin.x - at.x, at.y - origin.y);
}

/** Full power comes sooner when the window ends before a whole pull would. */
function fullPull({ origin, boardWidth, window }: Pull, at: TimedPoint): number {
  const length = distance(origin, at);
  const roomAlong = (from: number, to: number, size: number): number =>
    to === from ? Infinity : ((to > from ? size - from : from) * length) / Math.abs(to - from);
  const room = Math.min(
    roomAlong(origin.x, at.x, window.width),
    roomAlong(origin.y, at.y, window.height),
  );
  return Math.max(SHORTEST_FULL_PULL_PX, Math.min(boardWidth * FULL_PULL_OF_BOARD, room - EDGE_PX));
}

/** The bearing for a pointer at `at`. It follows a fast pointer fully, and a slow one in part. */
function dampedBearing({ origin, trail }: Pull, at: TimedPoint): number {
  const direct = bearingOf(origin, at);
  const last = trail.at(-1);
  if (!last?.aim) return direct;
  // After a pause the first event covers one frame of movement, not the whole pause.
  const speed = distance(last.at, at) / clamp(at.time - last.at.time, 1, FRAME_MS);
  const haste = clamp((speed - CREEP_PX_PER_MS) / (SWEEP_PX_PER_MS - CREEP_PX_PER_MS), 0, 1);
  const ratio = lerp(FINE_RATIO, 1, haste);
  const damped = last.aim.bearing + ratio * wrapAngle(direct - bearingOf(origin, last.at));
  return direct + clamp(wrapAngle(damped - direct), -MOST_LAG, MOST_LAG);
}

export function extendPull(pull: Pull, at: TimedPoint): Pull {
  const stretch = distance(pull.origin, at) - DEAD_ZONE_PX;
  const aim =
    stretch < 0
      ? undefined
      : {
          bearing: dampedBearing(pull, at),
          power: Math.min(1, stretch / (fullPull(pull, at) - DEAD_ZONE_PX)),
        };
  return { ...pull, trail: extendTrail(pull.trail, { at, aim }) };
}

export function currentAim(pull: Pull): StrikerAim | undefined {
  return pull.trail.at(-1)?.aim;
}

/** The aim for a finger that lifts at `time`: the one from before the fingertip rolled. */
export function aimBeforeLift(pull: Pull, time: number): StrikerAim | undefined {
  return currentAim(pull) && beforeLift(pull.trail, time).aim;
}
