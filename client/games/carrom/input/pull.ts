/**
 * The quick pull: one drag on the table gives aim and power, and letting go shoots. It is measured in
 * CSS pixels from wherever it began, so a player short of room can begin it further up the board.
 */

import {
  BASELINE_Y,
  distance,
  HALF_SURFACE,
  STRIKER_RADIUS,
} from '../../../../games/carrom/geometry';
import { toView } from '../../../../games/carrom/seats';
import { clamp, DEGREE, lerp, wrapAngle } from '../maths';
import { snapStriker, type StrikerAim } from '../shooter-view';
import {
  beforeLift,
  type Drag,
  extendTrail,
  type PointerSample,
  type TimedPoint,
  type Trail,
} from './pointer';
import { slideOnTable, type StrikerControls } from './striker';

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

/** A press behind this line may slide the striker; one behind `RAIL_Y` always does. */
const REACH_Y = BASELINE_Y + 55;
const RAIL_Y = -HALF_SURFACE + 50;

/** A drag that leaves the baseline at more than this angle is a pull from the start. */
const STEEP = 35 * DEGREE;
/** A drag steeper than this slides until it is `MOST_DRIFT` mm off the line, and then pulls. */
const SHALLOW = 12 * DEGREE;
const MOST_DRIFT = 55;

function pullFrom(start: PointerSample, controls: StrikerControls): Drag {
  const { striker } = controls;
  const { x } = striker;
  const { inWindow: origin, boardWidth, window } = start;
  const forShooter = (aim?: StrikerAim): StrikerAim | undefined =>
    aim && { ...aim, bearing: wrapAngle(aim.bearing + controls.shooterView.edge * 90 * DEGREE) };
  let pull: Pull = { origin, trail: [], boardWidth, window };
  return {
    move({ inWindow, onBoard }) {
      pull = extendPull(pull, inWindow);
      const pullLine = { from: start.onBoard, to: onBoard, deadZone: DEAD_ZONE_PX * start.mmPerPx };
      controls.onChange({ x, aim: forShooter(currentAim(pull)), pullLine, held: 'pull' });
    },
    release({ inWindow, isFinger }) {
      const aim = forShooter(isFinger ? aimBeforeLift(pull, inWindow.time) : currentAim(pull));
      controls.onChange(striker);
      if (aim) controls.onStrike(x, aim);
    },
    cancel: () => controls.onChange(striker),
  };
}

/** Near the baseline, a tap or a drag along it moves the striker, and any other drag pulls. */
function slideOrPullFrom(start: PointerSample, controls: StrikerControls): Drag {
  const from = toView(controls.shooterView.edge, start.onBoard);
  const [slide, pull] = [slideOnTable(start, controls), pullFrom(start, controls)];
  let chosen: Drag | undefined;
  let firstSlope: number | undefined;
  return {
    move(pointer) {
      const to = toView(controls.shooterView.edge, pointer.onBoard);
      const [along, across] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      if (!chosen && Math.hypot(along, across) < DEAD_ZONE_PX * start.mmPerPx) return;
      const slope = Math.atan2(across, along);
      firstSlope ??= slope;
      const veersOff = Math.min(firstSlope, slope) > SHALLOW && across > MOST_DRIFT;
      chosen = chosen === pull || firstSlope > STEEP || veersOff ? pull : slide;
      chosen.move(pointer);
    },
    release(pointer) {
      if (chosen) chosen.release(pointer);
      else if (Math.abs(from.x - controls.striker.x) > STRIKER_RADIUS) {
        controls.onChange({ ...controls.striker, x: snapStriker(controls.shooterView, from.x) });
      }
    },
    cancel: () => chosen?.cancel(),
  };
}

export function pressToPull(pointer: PointerSample, controls: StrikerControls): Drag {
  const { y } = toView(controls.shooterView.edge, pointer.onBoard);
  if (y < REACH_Y && y > RAIL_Y) return slideOrPullFrom(pointer, controls);
  const drag = (y <= RAIL_Y ? slideOnTable : pullFrom)(pointer, controls);
  drag.move(pointer);
  return drag;
}
