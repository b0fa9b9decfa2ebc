// Sliding the striker along its baseline, on the table or by its slider. A set aim keeps its bearing.

import { BASE_CIRCLE_X } from '../../../../games/carrom/geometry';
import { toView } from '../../../../games/carrom/seats';
import { type ShooterView, snapStriker, type StrikerPose } from '../shooter-view';
import {
  type Drag,
  type Pointer,
  type PointerSample,
  type TrackSample,
  withoutRoll,
} from './pointer';
import { GRAB_DISTANCE, type StrikerControls } from './striker-state';

/** The width of a slider's handle, as in controls.css. */
export const HANDLE_PX = 44;

/** `placeOf` gives the place on the baseline that a pointer stands for. */
function slide<Sample extends Pointer>(
  start: Sample,
  placeOf: (pointer: Sample) => number,
  { shooterView, striker: { x, aim }, onChange }: StrikerControls,
): Drag<Sample> {
  const offset = Math.abs(x - placeOf(start)) < GRAB_DISTANCE ? x - placeOf(start) : 0;
  const follow = (pointer: Sample): number => snapStriker(shooterView, placeOf(pointer) + offset);
  return withoutRoll(start, {
    move: (pointer) => onChange({ x: follow(pointer), aim, held: 'striker' }),
    release: (pointer) => onChange({ x: follow(pointer), aim }),
    cancel: () => onChange({ x, aim }),
  });
}

export function slideOnTable(start: PointerSample, controls: StrikerControls): Drag {
  return slide(start, ({ onBoard }) => toView(controls.shooterView.edge, onBoard).x, controls);
}

/** Sliders and arrow keys run the same way as the striker on the screen, also for a shooter at the top. */
export function sliderDirection({ edge }: ShooterView): 1 | -1 {
  return edge === 2 ? -1 : 1;
}

/** A pose with the screen's left and right, which are not those of a shooter at the top. */
export function onScreen(shooterView: ShooterView, { x, aim }: StrikerPose): StrikerPose {
  const direction = sliderDirection(shooterView);
  return { x: direction * x, aim: aim && { ...aim, bearing: direction * aim.bearing } };
}

export function slideOnTrack(start: TrackSample, controls: StrikerControls): Drag<TrackSample> {
  const halfway = start.trackWidth / 2;
  const mmPerPx =
    (sliderDirection(controls.shooterView) * BASE_CIRCLE_X) / (halfway - HANDLE_PX / 2);
  return slide(start, ({ along }) => (along - halfway) * mmPerPx, controls);
}
