// The striker while a stroke is prepared, and what both ways of aiming share: sliding it along its
// baseline, in which a set aim keeps its bearing, and the keys.

import { BASE_CIRCLE_X, type Point } from '../../../../games/carrom/geometry';
import { toView } from '../../../../games/carrom/seats';
import { clamp, DEGREE, wrapAngle } from '../maths';
import {
  type ShooterView,
  snapStriker,
  stepStriker,
  type StrikerAim,
  type StrikerPose,
} from '../shooter-view';
import {
  type Drag,
  type KeyActions,
  type Pointer,
  type PointerSample,
  type TrackSample,
  withoutRoll,
} from './pointer';

export interface StrikerState extends StrikerPose {
  /** What a pointer is holding, if anything. */
  held?: 'striker' | 'pull' | 'aim' | 'power';
  /** The pull under way, in millimetres on the board. */
  pullLine?: { from: Point; to: Point; deadZone: number };
}

/** What the gestures read, and the callbacks through which they act. */
export interface StrikerControls {
  shooterView: ShooterView;
  striker: StrikerState;
  onChange: (striker: StrikerState) => void;
  onStrike: (x: number, aim: StrikerAim) => void;
}

/** The aim that a player starts from. Its power takes a coin to any pocket. */
export const FIRST_AIM: StrikerAim = { bearing: 0, power: 0.6 };

/** A press this near the striker, in millimetres, drags it from where it is. */
export const GRAB_DISTANCE = 55;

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

const STEPS = {
  coarse: { slide: 15, turn: 2 * DEGREE, power: 0.05 },
  fine: { slide: 1, turn: 0.1 * DEGREE, power: 0.01 },
};

const stepOf = (fine: boolean): typeof STEPS.fine => (fine ? STEPS.fine : STEPS.coarse);

function slidingKeys({ shooterView, striker: { x }, onChange }: StrikerControls): KeyActions {
  const right = sliderDirection(shooterView);
  const slide = (way: number) => (fine: boolean) =>
    onChange({ x: stepStriker(shooterView, x, way * stepOf(fine).slide) });
  const face = (bearing: number) => () => onChange({ x, aim: { ...FIRST_AIM, bearing } });
  return {
    ArrowLeft: slide(-right),
    ArrowRight: slide(right),
    ArrowUp: face(0),
    ArrowDown: face(Math.PI),
    Enter: face(0),
    ' ': face(0),
  };
}

function aimingKeys(
  { shooterView, striker: { x }, onChange, onStrike }: StrikerControls,
  aim: StrikerAim,
): KeyActions {
  const right = sliderDirection(shooterView);
  const turn = (way: number) => (fine: boolean) =>
    onChange({ x, aim: { ...aim, bearing: wrapAngle(aim.bearing + way * stepOf(fine).turn) } });
  const changePower = (way: number) => (fine: boolean) =>
    onChange({ x, aim: { ...aim, power: clamp(aim.power + way * stepOf(fine).power, 0, 1) } });
  return {
    ArrowLeft: turn(-right),
    ArrowRight: turn(right),
    ArrowUp: changePower(1),
    ArrowDown: changePower(-1),
    Enter: () => onStrike(x, aim),
    ' ': () => onStrike(x, aim),
    Escape: () => onChange({ x }),
  };
}

/** The keys slide the striker until it is aimed, and then turn it. */
export function strikerKeys(controls: StrikerControls): KeyActions {
  const { aim } = controls.striker;
  return aim ? aimingKeys(controls, aim) : slidingKeys(controls);
}
