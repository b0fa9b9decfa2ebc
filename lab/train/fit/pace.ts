/** The pace network's samples: boards of self-play, whose values say how near the end is. */

import { pick, type Random } from '../../../games/random';
import { Bitboard } from '../../../games/ringo/bot/bitboard';
import { PACE_SCALE } from '../../../games/ringo/bot/estimator';
import { evaluate } from '../../../games/ringo/bot/evaluate';
import { MAX_DEPTH } from '../../../games/ringo/bot/scores';
import { WEIGHTS } from '../../../games/ringo/bot/weights';
import { startMatch } from '../../../games/ringo/match';
import { DEFAULTS } from '../../../games/ringo/setup';
import { showProgress } from '../../../cli/progress';
import { selfPlay } from '../../arena/self-play';
import { isHeldOut } from '../boards';
import { makeSample, SAMPLE_LENGTH } from './samples';
import type { Recipe } from './train';

export const PACE_RECIPE: Recipe = {
  units: 20,
  heads: 2,
  outputs: 1,
  epochs: 20,
  inputRate: 0.003,
  outputRate: 0.001,
};

/** It plays with the present pace network, so each fit builds on the last. */
const PLAYER = {
  positions: 600,
  depth: MAX_DEPTH,
  quiescence: true,
  error: 0,
  mix: { features: 1, outcome: 0, pace: 1 },
};

export function paceSamples(count: number, random: Random): Float32Array {
  const samples = new Float32Array(count * SAMPLE_LENGTH);
  for (let made = 0; made < count;) {
    const start = startMatch({
      ...DEFAULTS,
      attackers: pick([7, 7, 7, 7, 7, 6, 5] as const, random),
    });
    for (const { G, value } of selfPlay(start, PLAYER, random)) {
      if (made === count || isHeldOut(G.board)) continue;
      const prior = evaluate(new Bitboard(G.board, G.options), WEIGHTS) / PACE_SCALE;
      const head = Number(G.board.toMove === 'defenders');
      samples.set(makeSample(G.board, head, prior, (value + 1) / 2), SAMPLE_LENGTH * made++);
      showProgress(made, count, 'of the samples');
    }
  }
  return samples;
}
