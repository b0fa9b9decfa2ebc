// The human-like error that a bot adds to its strokes, and allows for when it chooses one.

import { normal, type Random, seededRandom } from '../../random';
import { magnitude } from '../geometry';
import { MAX_SPEED, type Stroke } from '../striker';

/** The standard deviations of a stroke's direction, and of its speed as a fraction. */
export interface AimError {
  degrees: number;
  speed: number;
}

/** The error of one stroke, in standard deviations. */
interface ErrorSample {
  aim: number;
  speed: number;
}

const RADIANS_A_DEGREE = Math.PI / 180;

/** The fastest stroke that a bot may intend. Above it, the speed limit would clip the error. */
export function topSpeed(error: AimError): number {
  return MAX_SPEED / (1 + 3 * error.speed);
}

/** Adds an error to `intended`. It writes into `played`, so that a trial allocates nothing. */
export function applyError(
  intended: Stroke,
  error: AimError,
  sample: ErrorSample,
  played: Stroke,
): void {
  const { x, vx, vy } = intended;
  // For angles this small, the tangent serves as the angle.
  const turn = sample.aim * error.degrees * RADIANS_A_DEGREE;
  const speedFactor = Math.min(1 + sample.speed * error.speed, MAX_SPEED / magnitude(vx, vy));
  const scale = speedFactor / magnitude(1, turn);
  played.x = x;
  played.vx = (vx - turn * vy) * scale + 0;
  played.vy = (vy + turn * vx) * scale + 0;
}

export function randomErrorSample(random: Random): ErrorSample {
  return { aim: normal(random), speed: normal(random) };
}

const TRIAL_SAMPLES = 511;
const QUANTILES = 4096;
let samples: ErrorSample[] | undefined;

/**
 * The errors that strokes are tried with. The first is zero. However many are taken, they cover the
 * normal distribution evenly, which a few dozen random ones would not.
 */
export function trialErrorSamples(): readonly ErrorSample[] {
  if (samples) return samples;
  const random = seededRandom('quantiles');
  const sorted = Float64Array.from({ length: QUANTILES }, () => normal(random)).sort();
  const quantile = (share: number): number => sorted[Math.floor(share * QUANTILES)];
  samples = Array.from({ length: TRIAL_SAMPLES }, (_, index) => ({
    aim: quantile(halton(index + 1, 2)),
    speed: quantile(halton(index + 1, 3)),
  }));
  samples[0] = { aim: 0, speed: 0 };
  return samples;
}

/** The Halton sequence, which fills 0 to 1 evenly: `index` mirrored behind the point. */
function halton(index: number, base: number): number {
  return index === 0 ? 0 : ((index % base) + halton(Math.floor(index / base), base)) / base;
}
