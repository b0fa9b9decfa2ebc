// The controls in which the aim stays set: the table and the wheel turn it, and only the power
// slider shoots.

import { BASELINE_Y, distance, STRIKER_RADIUS } from '../../../../games/carrom/geometry';
import { toView } from '../../../../games/carrom/seats';
import { clamp, DEGREE, wrapAngle } from '../maths';
import { type ShooterView, type StrikerAim, strikerPoint } from '../shooter-view';
import { type Drag, type PointerSample, ROLL_PX, type TrackSample, withoutRoll } from './pointer';
import { FIRST_AIM, GRAB_DISTANCE, HANDLE_PX, slideOnTable, type StrikerControls } from './striker';

export const WHEEL_DEGREES_PER_PX = 0.04;

/** The power slider must move this far to shoot, so that a tap never does. */
export const LEAST_DRAW_PX = 14;
const SHORTEST_FULL_DRAW_PX = 70;
/** A pointer this far above or below where it pressed has left the power slider. */
const OFF_TRACK_PX = 80;

/** A drag that leaves the striker at more than this angle to the baseline aims it. */
const STEEP = 35 * DEGREE;

const hasLeft = (start: PointerSample, pointer: PointerSample): boolean =>
  distance(start.inWindow, pointer.inWindow) > ROLL_PX;

/**
 * A tap aims at its point, and so does a drag that `follows`. Any other drag turns the aim by the
 * angle that it sweeps around the striker, so the finger can keep clear of the line.
 */
function aimFrom(start: PointerSample, follows: boolean, controls: StrikerControls): Drag {
  const { shooterView, striker, onChange } = controls;
  const { x, aim = FIRST_AIM } = striker;
  function bearingTo({ onBoard }: PointerSample): number {
    const to = toView(shooterView.edge, onBoard);
    return Math.atan2(to.x - x, to.y - BASELINE_Y);
  }
  const offset = follows ? 0 : aim.bearing - bearingTo(start);
  const turned = (pointer: PointerSample): StrikerAim => ({
    ...aim,
    bearing: wrapAngle(bearingTo(pointer) + offset),
  });
  let dragged = false;
  return withoutRoll(start, {
    move(pointer) {
      dragged ||= hasLeft(start, pointer);
      if (dragged || follows) onChange({ x, aim: turned(pointer), held: 'aim' });
    },
    release: (pointer) =>
      onChange({ x, aim: dragged ? turned(pointer) : { ...aim, bearing: bearingTo(pointer) } }),
    cancel: () => onChange(striker),
  });
}

const distanceToStriker = ({ onBoard }: PointerSample, controls: StrikerControls): number =>
  distance(onBoard, strikerPoint(controls.shooterView, controls.striker.x));

/**
 * From near the striker, a drag along the baseline slides it, and any other aims. So does a tap,
 * unless it is on the striker itself.
 */
function slideOrAimFrom(start: PointerSample, controls: StrikerControls): Drag {
  const { edge } = controls.shooterView;
  const from = toView(edge, start.onBoard);
  let chosen: Drag | undefined;
  return {
    move(pointer) {
      if (!chosen && hasLeft(start, pointer)) {
        const to = toView(edge, pointer.onBoard);
        const slope = Math.atan2(Math.abs(to.y - from.y), Math.abs(to.x - from.x));
        chosen = slope > STEEP ? aimFrom(start, true, controls) : slideOnTable(start, controls);
      }
      chosen?.move(pointer);
    },
    release(pointer) {
      if (chosen) chosen.release(pointer);
      else if (distanceToStriker(start, controls) > STRIKER_RADIUS) {
        aimFrom(start, true, controls).release(start);
      }
    },
    cancel: () => chosen?.cancel(),
  };
}

export function pressToAim(pointer: PointerSample, controls: StrikerControls): Drag {
  if (distanceToStriker(pointer, controls) < GRAB_DISTANCE)
    return slideOrAimFrom(pointer, controls);
  // A mouse hides nothing, so the aim always follows it.
  return aimFrom(pointer, !controls.striker.aim || !pointer.isFinger, controls);
}

/** The way that the wheel turns an aim, so that its far end moves across the screen with the finger. */
export function wheelDirection({ edge }: ShooterView, { bearing }: StrikerAim): 1 | -1 {
  return Math.cos(bearing - edge * 90 * DEGREE) < 0 ? -1 : 1;
}

/** The wheel turns the aim by distance alone, whatever the pointer's speed. */
export function turnWheel(start: TrackSample, controls: StrikerControls): Drag<TrackSample> {
  const { shooterView, striker, onChange } = controls;
  const { x, aim = FIRST_AIM } = striker;
  const perPx = wheelDirection(shooterView, aim) * WHEEL_DEGREES_PER_PX * DEGREE;
  const turned = ({ along }: TrackSample): StrikerAim => ({
    ...aim,
    bearing: wrapAngle(aim.bearing + (along - start.along) * perPx),
  });
  let last = start;
  return withoutRoll(start, {
    move: (pointer) => onChange({ x, aim: turned((last = pointer)), held: 'aim' }),
    release: (pointer) => onChange({ x, aim: turned(pointer) }),
    // The other thumb, early on its way to the power, must not undo the aiming.
    cancel: () => onChange({ x, aim: turned(last) }),
  });
}

/**
 * Power grows from wherever the press was to the slider's end, and letting go shoots. Back at the
 * start, or well off the slider, letting go cancels.
 */
export function drawPower(start: TrackSample, controls: StrikerControls): Drag<TrackSample> {
  const { striker, onChange, onStrike } = controls;
  const { x, aim = FIRST_AIM } = striker;
  const full = Math.max(SHORTEST_FULL_DRAW_PX, start.trackWidth - HANDLE_PX / 2 - start.along);
  function drawn({ along, inWindow }: TrackSample): StrikerAim | undefined {
    const stretch = along - start.along - LEAST_DRAW_PX;
    if (stretch < 0 || Math.abs(inWindow.y - start.inWindow.y) > OFF_TRACK_PX) return undefined;
    return { ...aim, power: clamp(stretch / (full - LEAST_DRAW_PX), 0, 1) };
  }
  let showing: StrikerAim | undefined;
  return withoutRoll(start, {
    move(pointer) {
      showing = drawn(pointer);
      onChange(showing ? { x, aim: showing, held: 'power' } : striker);
    },
    release(pointer) {
      const shot = showing && drawn(pointer);
      onChange(striker);
      if (shot) onStrike(x, shot);
    },
    cancel: () => onChange(striker),
  });
}
