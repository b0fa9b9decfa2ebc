/**
 * Pulling back to aim, in CSS pixels. A pull is measured from wherever it began, so a player
 * short of room behind the striker can begin it further up the table.
 */

import { distance } from '../../../../games/carrom/geometry';
import { between, clamp, DEGREE, wrapped } from '../maths';
import type { Aim } from '../shooter-view';

export interface Touchpoint {
  x: number;
  y: number;
  /** In milliseconds. */
  time: number;
}

export interface Pull {
  origin: Touchpoint;
  /** The latest touchpoints, oldest first. Each aim is as seen from the bottom of the screen. */
  trail: { at: Touchpoint; aim?: Aim }[];
  boardWidth: number;
  window: { width: number; height: number };
}

/** A pull shorter than this is no stroke: letting go there cancels. */
export const SLACK_PX = 12;
const FULL_PULL_OF_BOARD = 0.36;
const SHORTEST_FULL_PULL_PX = 44;
/** A finger cannot be followed right to the edge of the glass. */
const EDGE_PX = 10;

/** A creeping finger turns the aim by only this share of its own turn, which gives fine aim. */
const FINE_GEAR = 0.2;
const CREEP_PX_PER_MS = 0.06;
const SWEEP_PX_PER_MS = 0.3;
/** How far fine aim may leave the aim behind the finger. */
const LEASH = 10 * DEGREE;
const FRAME_MS = 17;

/** A fingertip rolls about this far, for about this long, as it leaves the glass. */
const ROLL_PX = 8;
const ROLL_MS = 70;

function bearingOf(origin: Touchpoint, at: Touchpoint): number {
  return Math.atan2(origin.x - at.x, at.y - origin.y);
}

/** Full power comes sooner when the window ends before a whole pull would. */
function fullPull({ origin, boardWidth, window }: Pull, at: Touchpoint): number {
  const length = distance(origin, at);
  const roomAlong = (from: number, to: number, size: number): number =>
    to === from ? Infinity : ((to > from ? size - from : from) * length) / Math.abs(to - from);
  const room = Math.min(
    roomAlong(origin.x, at.x, window.width),
    roomAlong(origin.y, at.y, window.height),
  );
  return Math.max(SHORTEST_FULL_PULL_PX, Math.min(boardWidth * FULL_PULL_OF_BOARD, room - EDGE_PX));
}

function gearedBearing({ origin, trail }: Pull, at: Touchpoint): number {
  const direct = bearingOf(origin, at);
  const last = trail.at(-1);
  if (!last?.aim) return direct;
  // After a pause the first event covers one frame of movement, not the whole pause.
  const pace = distance(last.at, at) / clamp(at.time - last.at.time, 1, FRAME_MS);
  const haste = clamp((pace - CREEP_PX_PER_MS) / (SWEEP_PX_PER_MS - CREEP_PX_PER_MS), 0, 1);
  const gear = between(FINE_GEAR, 1, haste);
  const geared = last.aim.bearing + gear * wrapped(direct - bearingOf(origin, last.at));
  return direct + clamp(wrapped(geared - direct), -LEASH, LEASH);
}

export function extendPull(pull: Pull, at: Touchpoint): Pull {
  const taut = distance(pull.origin, at) - SLACK_PX;
  const aim =
    taut < 0
      ? undefined
      : {
          bearing: gearedBearing(pull, at),
          power: Math.min(1, taut / (fullPull(pull, at) - SLACK_PX)),
        };
  const settled = pull.trail.findLastIndex((past) => past.at.time <= at.time - ROLL_MS);
  return { ...pull, trail: [...pull.trail.slice(Math.max(0, settled)), { at, aim }] };
}

export function currentAim(pull: Pull): Aim | undefined {
  return pull.trail.at(-1)?.aim;
}

/** The aim that a finger lifted at `time` meant: the one from before it began to roll. */
export function aimBeforeLift({ trail }: Pull, time: number): Aim | undefined {
  const last = trail.at(-1);
  if (!last?.aim) return undefined;
  const settled = trail.findLast((past) => past.at.time <= time - ROLL_MS);
  return settled && distance(settled.at, last.at) <= ROLL_PX ? settled.aim : last.aim;
}
