/** `tavolo arena tune`: fits the weights of Ringo's evaluation to games of self-play. */

import { parseArgs } from 'node:util';
import { seededRandom, type Random } from '../../games/random';
import { Bitboard } from '../../games/ringo/bot/bitboard';
import { evaluate } from '../../games/ringo/bot/evaluate';
import { isProven, MAX_DEPTH, WIN } from '../../games/ringo/bot/scores';
import { findBestMove } from '../../games/ringo/bot/best-move';
import { WEIGHTS, type Weights } from '../../games/ringo/bot/weights';
import { movesOf, play, startMatch, type RingoState } from '../../games/ringo/match';
import { DEFAULTS } from '../../games/ringo/setup';
import { parseWholeNumber } from '../usage';
import { fit, type Sample } from './fit';
import { showProgress } from './progress';

const HELP = `Usage: tavolo arena tune [--rounds 3] [--games 500] [--positions 2000] [--seed 1]

Fits Ringo's evaluation by self-play, starting from the present weights, and prints new ones for
games/ringo/bot/weights.ts. Each round plays the games, with that many positions a move, and refits.`;

/** The score that stands for a value of tanh(1). */
const SCALE = 1000;
/** A result is multiplied by this for each ply until it comes, so the weights favour quick wins. */
const DISCOUNT = 0.99;
/** How much of a position's value comes from the rest of its game, and not from its own search. */
const LAMBDA = 0.9;
const OPENING_PLIES = 6;
const RANDOM_MOVE_RATE = 0.03;
/** A game that has stalled this long has nothing more to teach. */
const STALLED_PLIES = 40;

export function tune(args: string[]): void {
  const { values } = parseArgs({
    args,
    options: {
      rounds: { type: 'string', default: '3' },
      games: { type: 'string', default: '500' },
      positions: { type: 'string', default: '2000' },
      seed: { type: 'string', default: '1' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(HELP);
  const rounds = parseWholeNumber('--rounds', values.rounds, 1, 100);
  const games = parseWholeNumber('--games', values.games, 1, 10_000);
  const positions = parseWholeNumber('--positions', values.positions, 100, 1_000_000);
  const random = seededRandom(values.seed);

  let weights = WEIGHTS;
  let previous: Sample[] = [];
  for (let round = 0; round < rounds; round++) {
    const samples = Array.from({ length: games }, (_, game) => {
      showProgress(round * games + game + 1, rounds * games);
      return selfPlay(weights, positions, random);
    }).flat();
    weights = toWeights(fit([...previous, ...samples]).map((weight) => weight * SCALE));
    previous = samples;
  }
  console.log(weights);
}

interface SearchedPosition {
  G: RingoState;
  /** The search's value for the attackers. */
  value: number;
  /** No capture or win is next. The search evaluates only such boards, so they are the samples. */
  quiet: boolean;
  /** A random move was played, so what followed says nothing about this position. */
  randomMove: boolean;
}

function selfPlay(weights: Weights, positions: number, random: Random): Sample[] {
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const settings = { positions, depth: MAX_DEPTH, quiescence: true, error: 0 };
  const attackers = pick([7, 7, 7, 7, 7, 6, 6, 5, 4] as const);
  let G = startMatch({ ...DEFAULTS, attackers, rings: pick([5, 5, 5, 5, 6] as const) });
  const searched: SearchedPosition[] = [];
  while (G.finishedLegs.length === 0 && G.quietMoves.length < STALLED_PLIES) {
    const { from, to, score } = findBestMove(G, settings, random, weights);
    const moves = movesOf(G);
    const best = moves.find((move) => move.from === from && move.to === to) ?? moves[0];
    const randomMove = G.plies < OPENING_PLIES || random() < RANDOM_MOVE_RATE;
    const value = G.board.toMove === 'attackers' ? valueOf(score) : -valueOf(score);
    searched.push({ G, value, randomMove, quiet: !best.captured && WIN - Math.abs(score) > 2 });
    G = play(G, randomMove ? pick(moves) : best);
  }
  return toSamples(searched);
}

function valueOf(score: number): number {
  if (!isProven(score)) return Math.tanh(score / SCALE) * DISCOUNT ** 4;
  return Math.sign(score) * DISCOUNT ** (WIN - Math.abs(score));
}

/** TD(λ): values flow back from the end of the game. */
function toSamples(searched: SearchedPosition[]): Sample[] {
  let later: number | undefined;
  return searched.toReversed().flatMap(({ G, value, quiet, randomMove }) => {
    const ahead = randomMove || later === undefined ? value : DISCOUNT * later;
    later = LAMBDA * ahead + (1 - LAMBDA) * value;
    return quiet ? [{ features: featuresOf(G), value: later }] : [];
  });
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
