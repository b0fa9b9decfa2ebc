/**
 * The mover's expected result in the leg: with perfect play, which `npm run calibrate` measures
 * against the tables, and between ordinary players, which `npm run bench -- review` measures.
 */

import { seededRandom } from '../../random';
import { findBestMove } from '../bot/best-move';
import { hasNetworks, OUTCOME_SCALE, SURE_ODDS } from '../bot/estimator';
import { isProven, MAX_DEPTH, WIN } from '../bot/scores';
import type { RingoState } from '../match';

/** A chance above this says that the position is won. */
export const WON_ABOVE = 0.75;

/** The score at which the side that is ahead expects about 0.85, where there is no network to ask. */
const CLEAR_LEAD = 400;
/** The score at which a won position is shown about halfway to certain. */
const LARGE_LEAD = 2000;
/** The outcome network's score for a position that is as likely won as drawn. */
const EDGE_OF_WIN = SURE_ODDS * OUTCOME_SCALE;

const OUTCOME_SEARCH = {
  depth: MAX_DEPTH,
  quiescence: true,
  error: 0,
  mix: { features: 0, outcome: 1, pace: 0 },
};

/**
 * `score` is the bot's, which mixes whether a side wins with how soon. So a search of so many
 * `positions` by the outcome network alone says which side of 0.25 and 0.75 the chance lies on. The
 * score then spreads the won positions out, so that a graph still moves in a game that is won throughout.
 */
export function chanceOf(G: RingoState, score: number, positions: number): number {
  if (isProven(score)) return Number(score > 0);
  if (!hasNetworks(G.board, G.options)) return rise(score, CLEAR_LEAD);

  const outcome = findBestMove(G, { ...OUTCOME_SEARCH, positions }, seededRandom(0)).score;
  const size = Math.abs(outcome);
  const sureness =
    (rise(size - EDGE_OF_WIN, OUTCOME_SCALE) + rise(size + EDGE_OF_WIN, OUTCOME_SCALE)) / 2;
  const lead = Math.max(0, Math.sign(outcome) * score) / LARGE_LEAD;
  const spread = 1 - 0.8 / (1 + lead * lead);
  const chance = sureness > WON_ABOVE ? WON_ABOVE + (sureness - WON_ABOVE) * spread : sureness;
  return outcome < 0 ? 1 - chance : chance;
}

/** How the attackers' results follow the score: where they are even, and how slowly they then rise. */
export interface Curve {
  even: number;
  width: number;
}

/** Fitted by `npm run fit -- chances`. The networks change the scale of the score. */
const CURVES = {
  networks: { even: 140, width: 1550 },
  features: { even: 50, width: 640 },
} satisfies Record<string, Curve>;

/** How often ordinary players let a decided game slip. */
const SLIPS = 0.045;

export function attackersChance(score: number, { even, width }: Curve): number {
  const lead = (score - even) / width;
  // This levels off sooner than `rise`, as the results do.
  const edge = isProven(score)
    ? Math.sign(score)
    : lead / Math.sqrt(Math.sqrt(1 + lead * lead * lead * lead));
  return 0.5 + (0.5 - SLIPS) * edge;
}

/**
 * The chance between ordinary players, for whom seven attackers are far from a sure win. It rises
 * with the score, so the best move is also the one with the best chance. Only a win on this very
 * move is certain.
 */
export function practicalOf({ board, options }: RingoState, score: number): number {
  if (score === WIN - 1) return 1;
  const curve = hasNetworks(board, options) ? CURVES.networks : CURVES.features;
  if (board.toMove === 'attackers') return attackersChance(score, curve);
  return 1 - attackersChance(-score, curve);
}

/** An S-curve from 0 to 1. It has no `exp`, whose last digits differ between JavaScript engines. */
function rise(value: number, width: number): number {
  return 0.5 + value / (2 * Math.sqrt(value * value + width * width));
}
