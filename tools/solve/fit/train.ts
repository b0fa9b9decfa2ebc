/** Fits the network's weights to samples, by Adam on the log loss of its two outputs. */

import { normal, type Random } from '../../../games/random';
import {
  ALWAYS,
  HEADS,
  INPUT_ONE,
  INPUTS,
  mirrorInput,
  OUTPUT_ONE,
  type NetworkWeights,
} from '../../../games/ringo/bot/network';
import { showProgress } from '../../arena/progress';
import { FIRST_INPUT, HEAD, INPUT_COUNT, SAMPLE_BYTES, UNKNOWN, WIN_TARGET } from './samples';

const BATCH = 256;
const LEARNING_RATE = 0.006;
/** A sample that is this near its targets teaches too little to be worth the backward pass. */
const NEGLIGIBLE_ERROR = 0.002;

export function train(
  samples: Uint8Array,
  units: number,
  epochs: number,
  random: Random,
): NetworkWeights {
  const trainer = new Trainer(units, random);
  const count = samples.length / SAMPLE_BYTES;
  const batches = Math.ceil((epochs * count) / BATCH);
  let loss = 0;
  for (let batch = 1; batch <= batches; batch++) {
    for (let index = 0; index < BATCH; index++) {
      loss += (trainer.learn(samples, SAMPLE_BYTES * Math.floor(random() * count)) - loss) / 1e6;
    }
    trainer.step(LEARNING_RATE * Math.min(batch / 200, 1 - batch / batches));
    const [percent, before] = [batch, batch - 1].map((done) => Math.floor((100 * done) / batches));
    if (percent > before) showProgress(percent, 100, `squared error ${loss.toFixed(4)}`);
  }
  return trainer.toIntegers();
}

/** All weights are in one array: the inputs', then for each head those of its two outputs. */
class Trainer {
  private readonly weights: Float64Array;
  private readonly gradient: Float64Array;
  private readonly momentum: Float64Array;
  private readonly variance: Float64Array;
  /** For each unit: its clipped sums on the board and on the mirror image, and the loss's slope. */
  private readonly own: Float64Array;
  private readonly mirrored: Float64Array;
  private readonly slopes: Float64Array;

  constructor(
    private readonly units: number,
    random: Random,
  ) {
    const size = this.outputAt(HEADS, 0);
    this.weights = Float64Array.from({ length: size }, () => 0.1 * normal(random));
    this.weights.fill(0.3, ALWAYS * units, INPUTS * units);
    // All heads start alike, so that they pull the units the same way.
    for (let head = 1; head < HEADS; head++) {
      this.weights.copyWithin(this.outputAt(head, 0), this.outputAt(0, 0), this.outputAt(1, 0));
    }
    [this.gradient, this.momentum, this.variance] = [0, 0, 0].map(() => new Float64Array(size));
    [this.own, this.mirrored, this.slopes] = [0, 0, 0].map(() => new Float64Array(units));
  }

  /** Adds one sample's gradient, and returns its squared error. */
  learn(samples: Uint8Array, at: number): number {
    const { units, weights, gradient, own, mirrored, slopes } = this;
    const first = at + FIRST_INPUT;
    const end = first + samples[at + INPUT_COUNT];
    for (let unit = 0; unit < units; unit++) own[unit] = mirrored[unit] = slopes[unit] = 0;
    for (let index = first; index < end; index++) {
      const start = samples[index] * units;
      const mirrorStart = mirrorInput(samples[index]) * units;
      for (let unit = 0; unit < units; unit++) {
        own[unit] += weights[start + unit];
        mirrored[unit] += weights[mirrorStart + unit];
      }
    }
    for (let unit = 0; unit < units; unit++) {
      own[unit] = clip(own[unit]);
      mirrored[unit] = clip(mirrored[unit]);
    }

    const head = samples[at + HEAD];
    const error =
      this.learnOutput(this.outputAt(head, 0), samples[at + WIN_TARGET]) +
      this.learnOutput(this.outputAt(head, 1), samples[at + WIN_TARGET + 1]);
    if (error < NEGLIGIBLE_ERROR ** 2) return error;

    for (let unit = 0; unit < units; unit++) {
      own[unit] *= own[unit] < 0.999 ? 2 * slopes[unit] : 0;
      mirrored[unit] *= mirrored[unit] < 0.999 ? 2 * slopes[unit] : 0;
    }
    for (let index = first; index < end; index++) {
      const start = samples[index] * units;
      const mirrorStart = mirrorInput(samples[index]) * units;
      for (let unit = 0; unit < units; unit++) {
        gradient[start + unit] += own[unit];
        gradient[mirrorStart + unit] += mirrored[unit];
      }
    }
    return error;
  }

  private learnOutput(start: number, target: number): number {
    if (target === UNKNOWN) return 0;
    const { units, weights, gradient, own, mirrored, slopes } = this;
    let odds = weights[start + units];
    for (let unit = 0; unit < units; unit++) {
      odds += weights[start + unit] * (own[unit] * own[unit] + mirrored[unit] * mirrored[unit]);
    }
    const error = 1 / (1 + Math.exp(-odds)) - target / 100;
    if (Math.abs(error) < NEGLIGIBLE_ERROR) return 0;
    gradient[start + units] += error;
    for (let unit = 0; unit < units; unit++) {
      gradient[start + unit] += error * (own[unit] * own[unit] + mirrored[unit] * mirrored[unit]);
      slopes[unit] += error * weights[start + unit];
    }
    return error * error;
  }

  /** Applies the gradient that has been gathered. The outputs' weights end up far larger, so they move faster. */
  step(rate: number): void {
    const { weights, gradient, momentum, variance } = this;
    const outputs = this.outputAt(0, 0);
    for (let index = 0; index < weights.length; index++) {
      momentum[index] += 0.1 * (gradient[index] - momentum[index]);
      variance[index] += 0.005 * (gradient[index] * gradient[index] - variance[index]);
      const change = momentum[index] / Math.sqrt(variance[index] + 1e-4);
      weights[index] -= (index < outputs ? 0.5 : 2) * rate * change;
    }
    gradient.fill(0);
  }

  toIntegers(): NetworkWeights {
    const { units } = this;
    const round = (start: number, length: number, one: number): number[] =>
      Array.from(
        this.weights.subarray(start, start + length),
        (weight) => Math.round(weight * one) | 0,
      );
    const output = (which: number): number[][] =>
      Array.from({ length: HEADS }, (_, head) =>
        round(this.outputAt(head, which), units + 1, OUTPUT_ONE),
      );
    return {
      inputs: Array.from({ length: INPUTS }, (_, input) => round(input * units, units, INPUT_ONE)),
      win: output(0),
      hold: output(1),
    };
  }

  private outputAt(head: number, which: number): number {
    return INPUTS * this.units + (2 * head + which) * (this.units + 1);
  }
}

function clip(sum: number): number {
  return (Math.abs(sum) - Math.abs(sum - 1) + 1) / 2;
}
