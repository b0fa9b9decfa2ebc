/**
 * A small neural network that guesses a board's exact value. `tavolo solve fit` fits it to the
 * solver's tables.
 *
 * Each hidden unit sums a weight for every piece, once on the board and once on its mirror image.
 * Two outputs weigh the units: the log-odds that the attackers win, and that they at least draw. The
 * outputs have their own weights for each side to move and each number of pieces.
 */

import type { Board, Variant } from '../rules';
import { ATTACKERS, DEFENDERS, type Bitboard } from './bitboard';
import { BAND_CELLS, lowestBit } from './bits';

export const CELLS = 40;
/** The inputs are an attacker on each cell, a defender on each cell, and these three. */
export const IN_CASTLE = 2 * CELLS;
export const DEFENDERS_TO_MOVE = IN_CASTLE + 1;
export const ALWAYS = IN_CASTLE + 2;
export const INPUTS = ALWAYS + 1;

export const HEADS = 2 * 6 * 4;

/** The integer weights that stand for 1. A unit's sum is clipped to between 0 and 1, then squared. */
export const INPUT_ONE = 128;
export const OUTPUT_ONE = 64;

export interface NetworkWeights {
  /** For each input, a weight for each unit. */
  inputs: number[][];
  /** For each head, a weight for each unit and then a constant. */
  win: number[][];
  hold: number[][];
}

/** A certain win scores twice this, and a certain draw 0. */
const HALF_WIN = 900;
/** The log-odds at which an output gives half of its share. */
const SOFTNESS = 4;

/** Whether the network was fitted to boards like this one. */
export function isCovered(board: Board, variant: Variant): boolean {
  const standard = variant.rings === 5 && !variant.neutralLimit && !variant.neutralLeap;
  return standard && board.attackers.length + board.castle <= 7 && board.defenders.length <= 4;
}

export function headOf(attackers: number, defenders: number, defendersToMove: boolean): number {
  return 2 * (4 * (attackers - 2) + defenders - 1) + Number(defendersToMove);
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
  private readonly win: Int32Array;
  private readonly hold: Int32Array;
  /** The inputs that are in the sums: the four bands of a `Bitboard`, then those from `IN_CASTLE` on. */
  private readonly present = new Int32Array(5);

  constructor({ inputs, win, hold }: NetworkWeights) {
    this.units = inputs[0].length;
    this.inputs = Int32Array.from(
      inputs.flatMap((weights, input) =>
        weights.map((weight, unit) => weight + (inputs[mirrorInput(input)][unit] << 16)),
      ),
    );
    this.sums = this.inputs.slice(ALWAYS * this.units);
    this.win = Int32Array.from(win.flat());
    this.hold = Int32Array.from(hold.flat());
  }

  /** How good a board on which the game goes on is for the attackers. */
  evaluate(board: Bitboard): number {
    const { bands } = board;
    const defendersToMove = board.side === DEFENDERS;
    this.update(0, bands[ATTACKERS], 0);
    this.update(1, bands[ATTACKERS + 1], BAND_CELLS);
    this.update(2, bands[DEFENDERS], CELLS);
    this.update(3, bands[DEFENDERS + 1], CELLS + BAND_CELLS);
    this.update(4, board.castle | (defendersToMove ? 2 : 0), IN_CASTLE);

    const { units, sums, win, hold } = this;
    const head = headOf(board.attackers + board.castle, board.defenders, defendersToMove);
    const start = head * (units + 1);
    let winOdds = win[start + units] << 10;
    let holdOdds = hold[start + units] << 10;
    for (let unit = 0; unit < units; unit++) {
      const own = clip((sums[unit] << 16) >> 16);
      const mirrored = clip((sums[unit] + 0x8000) >> 16);
      const activity = (own * own + mirrored * mirrored) >> 4;
      winOdds = (winOdds + Math.imul(activity, win[start + unit])) | 0;
      holdOdds = (holdOdds + Math.imul(activity, hold[start + unit])) | 0;
    }
    return (share(winOdds) + share(holdOdds)) | 0;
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

/** An output's part of the score. It never quite levels off, so a safer win stays a better one. */
function share(odds: number): number {
  return (HALF_WIN * odds) / (Math.abs(odds) + SOFTNESS * (OUTPUT_ONE << 10));
}
