// A move in the making, as it goes to other screens: `[x]` or `[x, degrees, power]` for a stroke,
// in the shooter's view, and `[x, y]` on the board for a returning coin.

import { OUTER_CIRCLE_RADIUS, type Point } from '../../../../games/carrom/geometry';
import type { Intent } from '../../contract';
import { clamp, DEGREE, degrees } from '../maths';
import { type ShooterView, snapStriker, type StrikerPose } from '../shooter-view';

const round = (value: number, parts: number): number => Math.round(value * parts) / parts + 0;

/** A number of an intent from outside, held within `±limit`. */
function bounded(value: number | undefined, limit: number): number {
  return Number.isFinite(value) ? clamp(value!, -limit, limit) : 0;
}

export function intentOfPose({ x, aim }: StrikerPose): Intent {
  return aim
    ? [round(x, 1), round(degrees(aim.bearing), 10), round(aim.power, 100)]
    : [round(x, 1)];
}

export function intentOfSpot({ x, y }: Point): Intent {
  return [round(x, 1), round(y, 1)];
}

/** Whatever the numbers are, the striker stands where it may. */
export function poseOfIntent(shooterView: ShooterView, intent: Intent): StrikerPose {
  const x = snapStriker(shooterView, bounded(intent[0], 1000));
  if (intent.length < 3) return { x };
  const power = Math.max(0, bounded(intent[2], 1));
  return { x, aim: { bearing: bounded(intent[1], 180) * DEGREE, power } };
}

export function spotOfIntent([x, y]: Intent): Point {
  return { x: bounded(x, OUTER_CIRCLE_RADIUS), y: bounded(y, OUTER_CIRCLE_RADIUS) };
}
