// What the keys do to the striker. They slide it until it is aimed, and then turn it.

import { clamp, DEGREE, wrapAngle } from '../maths';
import { stepStriker, type StrikerAim } from '../shooter-view';
import type { KeyActions } from './pointer';
import { sliderDirection } from './slide';
import { FIRST_AIM, type StrikerControls } from './striker-state';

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

export function strikerKeys(controls: StrikerControls): KeyActions {
  const { aim } = controls.striker;
  return aim ? aimingKeys(controls, aim) : slidingKeys(controls);
}
