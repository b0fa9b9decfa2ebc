/**
 * A small neural network over a five-ring board. `npm run fit` fits its weights.
 *
 * Each hidden unit sums a weight for every piece, once on the board and once on its mirror image.
 * An output weighs the units, with the weights of one of its heads, and is a log-odds.
 */

import { ATTACKERS, DEFENDERS, type Bitboard } from './bitboard';
import { BAND_CELLS, lowestBit } from './bits';

export const CELLS = 40;
/** The inputs are an attacker on each cell, a defender on each cell, and these three. */
export const IN_CASTLE = 2 * CELLS;
export const DEFENDERS_TO_MOVE = IN_CASTLE + 1;
export const ALWAYS = IN_CASTLE + 2;
export const INPUTS = ALWAYS + 1;

/** The integer weights that stand for 1. A unit's sum is clipped to between 0 and 1, then squared. */
export const INPUT_ONE = 128;
export const OUTPUT_ONE = 512;
const ACTIVITY_ONE = (INPUT_ONE * INPUT_ONE) >> 4;

export interface NetworkWeights {
  /** For each input, a weight for each unit. */
  inputs: number[][];
  /** For each head, and each output in turn, a weight for each unit and then a constant. */
  outputs: number[][];
}

export function mirrorInput(input: number): number {
  return input < IN_CASTLE ? (input & ~7) | (-input & 7) : input;
}

/** It keeps the sums of the last board, from which the next in a search differs by a move or two. */
export class Network {
  private readonly units: number;
  /** The board's half of a sum or weight is in the low 16 bits, and the mirror image's in the high. */
  private readonly inputs: Int32Array;
  private readonly sums: Int32Array;
  private readonly activities: Int32Array;
  private readonly outputs: Int32Array;
  /** The inputs that are in the sums: the four bands of a `Bitboard`, then those from `IN_CASTLE` on. */
  private readonly present = new Int32Array(5);

  constructor({ inputs, outputs }: NetworkWeights) {
    this.units = inputs[0].length;
    this.inputs = Int32Array.from(
      inputs.flatMap((weights, input) =>
        weights.map((weight, unit) => weight + (inputs[mirrorInput(input)][unit] << 16)),
      ),
    );
    this.sums = this.inputs.slice(ALWAYS * this.units);
    this.activities = new Int32Array(this.units);
    this.outputs = Int32Array.from(outputs.flat());
  }

  setBoard(board: Bitboard): void {
    const { bands } = board;
    this.update(0, bands[ATTACKERS], 0);
    this.update(1, bands[ATTACKERS + 1], BAND_CELLS);
    this.update(2, bands[DEFENDERS], CELLS);
    this.update(3, bands[DEFENDERS + 1], CELLS + BAND_CELLS);
    this.update(4, board.castle | (board.side === DEFENDERS ? 2 : 0), IN_CASTLE);
    const { units, sums, activities } = this;
    for (let unit = 0; unit < units; unit++) {
      const own = clip((sums[unit] << 16) >> 16);
      const mirrored = clip((sums[unit] + 0x8000) >> 16);
      activities[unit] = (own * own + mirrored * mirrored) >> 4;
    }
  }

  /** The log-odds by one row of `outputs`, for the board that was set. */
  output(row: number): number {
    const { units, activities, outputs } = this;
    const start = row * (units + 1);
    let sum = outputs[start + units] * ACTIVITY_ONE;
    for (let unit = 0; unit < units; unit++) {
      sum = (sum + Math.imul(activities[unit], outputs[start + unit])) | 0;
    }
    return sum / (ACTIVITY_ONE * OUTPUT_ONE);
  }

  private update(group: number, bits: number, firstInput: number): void {
    const { units, sums, inputs } = this;
    for (let changed = bits ^ this.present[group]; changed !== 0; changed &= changed - 1) {
      const bit = lowestBit(changed);
      const start = (firstInput + bit) * units;
      if (bits & (1 << bit)) for (let i = 0; i < units; i++) sums[i] += inputs[start + i];
      else for (let i = 0; i < units; i++) sums[i] -= inputs[start + i];
    }
    this.present[group] = bits;
  }
}

/** Without branches, which the processor could not predict here. */
function clip(sum: number): number {
  const excess = (sum & ~(sum >> 31)) - INPUT_ONE;
  return INPUT_ONE + (excess & (excess >> 31));
}
