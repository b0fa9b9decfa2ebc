// What a pointer and the keys do to the striker.

import { BASELINE_Y, HALF_SURFACE } from '../../../../games/carrom/geometry';
import { toView } from '../../../../games/carrom/seats';
import type { PullLineProps } from '../drawing/Guides';
import { clamp, DEGREE, wrapAngle } from '../maths';
import { type ShooterView, snapStriker, stepStriker, type StrikerAim } from '../shooter-view';
import type { BoardInput, Drag, PointerSample } from './listeners';
import { aimBeforeLift, currentAim, DEAD_ZONE_PX, extendPull, type Pull } from './pull';

/** The striker while a stroke is being prepared. */
export interface StrikerState {
  x: number;
  aim?: StrikerAim;
  /** The pull under way, in millimetres on the board. */
  pullLine?: PullLineProps;
  sliding?: boolean;
}

/** What the gestures read, and the callbacks through which they act. */
export interface StrikerControls {
  shooterView: ShooterView;
  striker: StrikerState;
  onChange: (striker: StrikerState) => void;
  onStrike: (x: number, aim: StrikerAim) => void;
  /** A press that did nothing: the player may be looking for the way to shoot. */
  onIdlePress: () => void;
}

/** A press behind this line may slide the striker; one behind `RAIL_Y` always does. */
const REACH_Y = BASELINE_Y + 55;
const RAIL_Y = -HALF_SURFACE + 50;
/** A press this near the striker, along the baseline, drags it from where it is. */
const GRAB_DISTANCE = 55;

/** A drag that leaves the baseline at more than this angle is a pull from the start. */
const STEEP = 35 * DEGREE;
/** A drag steeper than this slides until it is `MOST_DRIFT` mm off the line, and then pulls. */
const SHALLOW = 12 * DEGREE;
const MOST_DRIFT = 55;

const STEPS = {
  coarse: { slide: 15, turn: 2 * DEGREE, power: 0.05 },
  fine: { slide: 1, turn: 0.1 * DEGREE, power: 0.01 },
};
const FIRST_POWER = 0.6;

function slideFrom(
  start: PointerSample,
  { shooterView, striker, onChange }: StrikerControls,
): Drag {
  const along = ({ onBoard }: PointerSample): number => toView(shooterView.edge, onBoard).x;
  const offset = Math.abs(striker.x - along(start)) < GRAB_DISTANCE ? striker.x - along(start) : 0;
  let x = striker.x;
  return {
    move(pointer) {
      x = snapStriker(shooterView, along(pointer) + offset);
      onChange({ x, sliding: true });
    },
    release: () => onChange({ x }),
    cancel: () => onChange({ x: striker.x }),
  };
}

function pullFrom(start: PointerSample, controls: StrikerControls): Drag {
  const { x } = controls.striker;
  const { inWindow: origin, boardWidth } = start;
  const window = { width: innerWidth, height: innerHeight };
  const forShooter = (aim?: StrikerAim): StrikerAim | undefined =>
    aim && { ...aim, bearing: wrapAngle(aim.bearing + controls.shooterView.edge * 90 * DEGREE) };
  let pull: Pull = { origin, trail: [], boardWidth, window };
  return {
    move({ inWindow, onBoard }) {
      pull = extendPull(pull, inWindow);
      const pullLine = { from: start.onBoard, to: onBoard, deadZone: DEAD_ZONE_PX * start.mmPerPx };
      controls.onChange({ x, aim: forShooter(currentAim(pull)), pullLine });
    },
    release({ inWindow, isFinger }) {
      const aim = forShooter(isFinger ? aimBeforeLift(pull, inWindow.time) : currentAim(pull));
      controls.onChange({ x });
      if (aim) controls.onStrike(x, aim);
      else if (pull.trail.length <= 1) controls.onIdlePress();
    },
    cancel: () => controls.onChange({ x }),
  };
}

/** Near the baseline, a tap or a drag along it moves the striker, and any other drag pulls. */
function slideOrPullFrom(start: PointerSample, controls: StrikerControls): Drag {
  const from = toView(controls.shooterView.edge, start.onBoard);
  const [slide, pull] = [slideFrom(start, controls), pullFrom(start, controls)];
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
      else if (Math.abs(from.x - controls.striker.x) < GRAB_DISTANCE) controls.onIdlePress();
      else controls.onChange({ x: snapStriker(controls.shooterView, from.x) });
    },
    cancel: () => chosen?.cancel(),
  };
}

function press(pointer: PointerSample, controls: StrikerControls): Drag {
  const { y } = toView(controls.shooterView.edge, pointer.onBoard);
  if (y < REACH_Y && y > RAIL_Y) return slideOrPullFrom(pointer, controls);
  const drag = (y <= RAIL_Y ? slideFrom : pullFrom)(pointer, controls);
  drag.move(pointer);
  return drag;
}

const stepOf = (fine: boolean): typeof STEPS.fine => (fine ? STEPS.fine : STEPS.coarse);

function slidingKeys({
  shooterView,
  striker: { x },
  onChange,
}: StrikerControls): BoardInput['keys'] {
  const slide = (way: number) => (fine: boolean) =>
    onChange({ x: stepStriker(shooterView, x, way * stepOf(fine).slide) });
  const face = (bearing: number) => () => onChange({ x, aim: { bearing, power: FIRST_POWER } });
  return {
    ArrowLeft: slide(-1),
    ArrowRight: slide(1),
    ArrowUp: face(0),
    ArrowDown: face(Math.PI),
    Enter: face(0),
    ' ': face(0),
  };
}

function aimingKeys(
  { striker: { x }, onChange, onStrike }: StrikerControls,
  aim: StrikerAim,
): BoardInput['keys'] {
  const turn = (way: number) => (fine: boolean) =>
    onChange({ x, aim: { ...aim, bearing: wrapAngle(aim.bearing + way * stepOf(fine).turn) } });
  const changePower = (way: number) => (fine: boolean) =>
    onChange({ x, aim: { ...aim, power: clamp(aim.power + way * stepOf(fine).power, 0, 1) } });
  return {
    ArrowLeft: turn(-1),
    ArrowRight: turn(1),
    ArrowUp: changePower(1),
    ArrowDown: changePower(-1),
    Enter: () => onStrike(x, aim),
    ' ': () => onStrike(x, aim),
    Escape: () => onChange({ x }),
  };
}

export function strikerInput(controls: StrikerControls): BoardInput {
  const { aim } = controls.striker;
  return {
    press: (pointer) => press(pointer, controls),
    keys: aim ? aimingKeys(controls, aim) : slidingKeys(controls),
  };
}
