import { normal, type Random, seededRandom } from '../../random';
import { MAX_SPEED, type Stroke } from '../striker';
import { length } from '../geometry';

/** How much a hand strays: standard deviations of its aim, and of its speed as a fraction. */
export interface Hand {
  degrees: number;
  speed: number;
}

/** One slip of the hand, in standard deviations. */
export interface Slip {
  aim: number;
  speed: number;
}

const RADIANS_A_DEGREE = Math.PI / 180;

/** The hardest stroke to intend, so that the limit on speed does not steady the hand. */
export function topSpeed(hand: Hand): number {
  return MAX_SPEED / (1 + 3 * hand.speed);
}

/** Writes into `played` what `intended` becomes with a slip. */
export function stray(intended: Stroke, hand: Hand, slip: Slip, played: Stroke): void {
  const { x, vx, vy } = intended;
  // For angles this small, the tangent serves as the angle.
  const turn = slip.aim * hand.degrees * RADIANS_A_DEGREE;
  const pace = Math.min(1 + slip.speed * hand.speed, MAX_SPEED / length(vx, vy));
  const scale = pace / length(1, turn);
  played.x = x;
  played.vx = (vx - turn * vy) * scale + 0;
  played.vy = (vy + turn * vx) * scale + 0;
}

export function randomSlip(random: Random): Slip {
  return { aim: normal(random), speed: normal(random) };
}

const TRIAL_SLIPS = 511;
const QUANTILES = 4096;
let slips: Slip[] | undefined;

/**
 * Slips to try strokes with. The first is none, and however many are taken, they cover the bell
 * curve evenly, which a few dozen random ones would not.
 */
export function trialSlips(): readonly Slip[] {
  if (slips) return slips;
  const random = seededRandom('quantiles');
  const curve = Float64Array.from({ length: QUANTILES }, () => normal(random)).sort();
  const quantile = (share: number): number => curve[Math.floor(share * QUANTILES)];
  slips = Array.from({ length: TRIAL_SLIPS }, (_, index) => ({
    aim: quantile(halton(index + 1, 2)),
    speed: quantile(halton(index + 1, 3)),
  }));
  slips[0] = { aim: 0, speed: 0 };
  return slips;
}

/** The digits of `index`, mirrored behind the point. */
function halton(index: number, base: number): number {
  return index === 0 ? 0 : ((index % base) + halton(Math.floor(index / base), base)) / base;
}
