/** Fits a network's weights to samples, by Adam on the log loss of its outputs. */

import { normal, type Random } from '../../../games/random';
import {
  ALWAYS,
  INPUT_ONE,
  INPUTS,
  mirrorInput,
  OUTPUT_ONE,
  type NetworkWeights,
} from '../../../games/ringo/bot/network';
import { showProgress } from '../../../cli/progress';
import { FIRST_INPUT, FIRST_TARGET, HEAD, INPUT_COUNT, PRIOR, SAMPLE_LENGTH } from './samples';

/** A network's size, and how it is trained. */
export interface Recipe {
  units: number;
  heads: number;
  outputs: number;
  /** How often each sample is learned from, on average. */
  epochs: number;
  /** The learning rates at the start. They fall to 0. */
  inputRate: number;
  outputRate: number;
}

const BATCH = 256;
/** A sample that is this near its targets teaches too little to be worth the backward pass. */
const NEGLIGIBLE_ERROR = 0.002;

export function train(samples: Float32Array, recipe: Recipe, random: Random): NetworkWeights {
  const trainer = new Trainer(recipe, random);
  const count = samples.length / SAMPLE_LENGTH;
  const batches = Math.ceil((recipe.epochs * count) / BATCH);
  let loss = 0;
  for (let batch = 1; batch <= batches; batch++) {
    for (let index = 0; index < BATCH; index++) {
      loss += (trainer.learn(samples, SAMPLE_LENGTH * Math.floor(random() * count)) - loss) / 1e5;
    }
    trainer.step(Math.min(batch / 200, 1 - batch / batches));
    showProgress(batch, batches, `squared error ${loss.toPrecision(3)}`);
  }
  return trainer.toIntegers();
}

/** All weights are in one array: the inputs', then for each head those of its outputs. */
class Trainer {
  private readonly units: number;
  private readonly weights: Float64Array;
  private readonly gradient: Float64Array;
  private readonly momentum: Float64Array;
  private readonly variance: Float64Array;
  /** For each unit: its clipped sums on the board and on the mirror image, and the loss's slope. */
  private readonly own: Float64Array;
  private readonly mirrored: Float64Array;
  private readonly slopes: Float64Array;

  constructor(
    private readonly recipe: Recipe,
    random: Random,
  ) {
    const units = (this.units = recipe.units);
    const size = this.outputAt(recipe.heads, 0);
    this.weights = Float64Array.from({ length: size }, () => 0.1 * normal(random));
    this.weights.fill(0.3, ALWAYS * units, INPUTS * units);
    this.weights.fill(0, INPUTS * units);
    [this.gradient, this.momentum, this.variance] = [0, 0, 0].map(() => new Float64Array(size));
    [this.own, this.mirrored, this.slopes] = [0, 0, 0].map(() => new Float64Array(units));
  }

  /** Adds one sample's gradient, and returns its squared error. */
  learn(samples: Float32Array, at: number): number {
    const { units, weights, gradient, own, mirrored, slopes } = this;
    const first = at + FIRST_INPUT;
    const end = first + (samples[at + INPUT_COUNT] | 0);
    for (let unit = 0; unit < units; unit++) own[unit] = mirrored[unit] = slopes[unit] = 0;
    for (let index = first; index < end; index++) {
      const start = (samples[index] | 0) * units;
      const mirrorStart = mirrorInput(samples[index] | 0) * units;
      for (let unit = 0; unit < units; unit++) {
        own[unit] += weights[start + unit];
        mirrored[unit] += weights[mirrorStart + unit];
      }
    }
    for (let unit = 0; unit < units; unit++) {
      own[unit] = clip(own[unit]);
      mirrored[unit] = clip(mirrored[unit]);
    }

    const head = samples[at + HEAD] | 0;
    let error = 0;
    for (let output = 0; output < this.recipe.outputs; output++) {
      const target = samples[at + FIRST_TARGET + output];
      error += this.learnOutput(this.outputAt(head, output), target, samples[at + PRIOR]);
    }
    if (error < NEGLIGIBLE_ERROR ** 2) return error;

    for (let unit = 0; unit < units; unit++) {
      own[unit] *= own[unit] < 0.999 ? 2 * slopes[unit] : 0;
      mirrored[unit] *= mirrored[unit] < 0.999 ? 2 * slopes[unit] : 0;
    }
    for (let index = first; index < end; index++) {
      const start = (samples[index] | 0) * units;
      const mirrorStart = mirrorInput(samples[index] | 0) * units;
      for (let unit = 0; unit < units; unit++) {
        gradient[start + unit] += own[unit];
        gradient[mirrorStart + unit] += mirrored[unit];
      }
    }
    return error;
  }

  private learnOutput(start: number, target: number, prior: number): number {
    const { units, weights, gradient, own, mirrored, slopes } = this;
    let odds = prior + weights[start + units];
    for (let unit = 0; unit < units; unit++) {
      odds += weights[start + unit] * (own[unit] * own[unit] + mirrored[unit] * mirrored[unit]);
    }
    const error = 1 / (1 + Math.exp(-odds)) - target;
    if (Math.abs(error) < NEGLIGIBLE_ERROR) return 0;
    gradient[start + units] += error;
    for (let unit = 0; unit < units; unit++) {
      gradient[start + unit] += error * (own[unit] * own[unit] + mirrored[unit] * mirrored[unit]);
      slopes[unit] += error * weights[start + unit];
    }
    return error * error;
  }

  /** Applies the gradient that has been gathered. `share` is of the learning rates. */
  step(share: number): void {
    const { inputRate, outputRate } = this.recipe;
    const { weights, gradient, momentum, variance } = this;
    const outputs = this.outputAt(0, 0);
    for (let index = 0; index < weights.length; index++) {
      momentum[index] += 0.1 * (gradient[index] - momentum[index]);
      variance[index] += 0.005 * (gradient[index] * gradient[index] - variance[index]);
      const change = momentum[index] / Math.sqrt(variance[index] + 1e-6);
      weights[index] -= (index < outputs ? inputRate : outputRate) * share * change;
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
    const rows = this.recipe.heads * this.recipe.outputs;
    return {
      inputs: Array.from({ length: INPUTS }, (_, input) => round(input * units, units, INPUT_ONE)),
      outputs: Array.from({ length: rows }, (_, row) =>
        round(this.outputAt(0, row), units + 1, OUTPUT_ONE),
      ),
    };
  }

  private outputAt(head: number, which: number): number {
    return INPUTS * this.units + (this.recipe.outputs * head + which) * (this.units + 1);
  }
}

function clip(sum: number): number {
  return (Math.abs(sum) - Math.abs(sum - 1) + 1) / 2;
}
