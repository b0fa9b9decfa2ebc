/** `npm run arena -- tune`: fits the weights of Ringo's evaluation to games of self-play. */

import { pick, seededRandom, type Random } from '../../games/random';
import { Bitboard } from '../../games/ringo/bot/bitboard';
import { evaluate } from '../../games/ringo/bot/evaluate';
import { MAX_DEPTH } from '../../games/ringo/bot/scores';
import { WEIGHTS, type Weights } from '../../games/ringo/bot/weights';
import { startMatch, type RingoState } from '../../games/ringo/match';
import { DEFAULTS } from '../../games/ringo/setup';
import { parseFlags, parseWholeNumber } from '../../cli/usage';
import { fit, type Sample } from './fit';
import { showProgress } from '../../cli/progress';
import { SCALE, selfPlay } from './self-play';

const HELP = `Usage: npm run arena -- tune [--rounds 3] [--games 500] [--positions 2000] [--seed 1]

Fits Ringo's evaluation by self-play, starting from the present weights, and prints new ones for
games/ringo/bot/weights.ts. Each round plays the games, with that many positions a move, and refits.`;

export function tune(args: string[]): void {
  const { flags } = parseFlags(args, HELP, {
    rounds: { type: 'string', default: '3' },
    games: { type: 'string', default: '500' },
    positions: { type: 'string', default: '2000' },
    seed: { type: 'string', default: '1' },
  });
  const rounds = parseWholeNumber('--rounds', flags.rounds, 1, 100);
  const games = parseWholeNumber('--games', flags.games, 1, 10_000);
  const positions = parseWholeNumber('--positions', flags.positions, 100, 1_000_000);
  const random = seededRandom(flags.seed);

  let weights = WEIGHTS;
  let previous: Sample[] = [];
  for (let round = 0; round < rounds; round++) {
    const samples = Array.from({ length: games }, (_, game) => {
      showProgress(round * games + game + 1, rounds * games);
      return playSamples(weights, positions, random);
    }).flat();
    weights = toWeights(fit([...previous, ...samples]).map((weight) => weight * SCALE));
    previous = samples;
  }
  console.log(weights);
}

function playSamples(weights: Weights, positions: number, random: Random): Sample[] {
  const attackers = pick([7, 7, 7, 7, 7, 6, 6, 5, 4] as const, random);
  const start = startMatch({
    ...DEFAULTS,
    attackers,
    rings: pick([5, 5, 5, 5, 6] as const, random),
  });
  const settings = { positions, depth: MAX_DEPTH, quiescence: true, error: 0 };
  return selfPlay(start, settings, random, weights).map(({ G, value }) => ({
    features: featuresOf(G),
    value,
  }));
}

function toWeights(numbers: number[]): Weights {
  const rest = numbers.map((weight) => Math.round(weight) | 0);
  const entries = Object.entries(WEIGHTS).map(([name, shape]) => [
    name,
    Array.isArray(shape) ? rest.splice(0, shape.length) : rest.shift(),
  ]);
  return Object.fromEntries(entries) as Weights;
}

const UNIT_WEIGHTS = Object.values(WEIGHTS)
  .flat()
  .map((_, one, all) => toWeights(all.map((_weight, index) => Number(index === one))));

/** The evaluation is linear, so with one weight at 1 and the rest at 0 it gives that feature. */
function featuresOf(G: RingoState): number[] {
  const board = new Bitboard(G.board, G.options);
  return UNIT_WEIGHTS.map((unit) => evaluate(board, unit));
}
