/** Games of Ringo's bot against itself, with a value for each position, to fit an evaluation to. */

import { pick, type Random } from '../../games/random';
import { findBestMove, type RingoLevelSettings } from '../../games/ringo/bot/best-move';
import { isProven, WIN } from '../../games/ringo/bot/scores';
import type { Weights } from '../../games/ringo/bot/weights';
import { movesOf, play, type RingoState } from '../../games/ringo/match';

/** The score that stands for a value of tanh(1). */
export const SCALE = 1000;
/** A result is multiplied by this for each ply until it comes, so the weights favour quick wins. */
const DISCOUNT = 0.99;
/** How much of a position's value comes from the rest of its game, and not from its own search. */
const LAMBDA = 0.9;
const OPENING_PLIES = 6;
const RANDOM_MOVE_RATE = 0.03;
/** A game that has stalled this long has nothing more to teach. */
const STALLED_PLIES = 40;

interface SearchedPosition {
  G: RingoState;
  /** The search's value for the attackers. */
  value: number;
  /** No capture or win is next. The search evaluates only such boards, so they are the samples. */
  quiet: boolean;
  /** A random move was played, so what followed says nothing about this position. */
  randomMove: boolean;
}

export interface ValuedPosition {
  G: RingoState;
  /** For the attackers, from -1 to 1. */
  value: number;
}

export function selfPlay(
  start: RingoState,
  settings: RingoLevelSettings,
  random: Random,
  weights?: Weights,
): ValuedPosition[] {
  let G = start;
  const searched: SearchedPosition[] = [];
  while (G.finishedLegs.length === 0 && G.quietMoves.length < STALLED_PLIES) {
    const { from, to, score } = findBestMove(G, settings, random, weights);
    const moves = movesOf(G);
    const best = moves.find((move) => move.from === from && move.to === to) ?? moves[0];
    const randomMove = G.plies < OPENING_PLIES || random() < RANDOM_MOVE_RATE;
    const value = G.board.toMove === 'attackers' ? valueOf(score) : -valueOf(score);
    searched.push({ G, value, randomMove, quiet: !best.captured && WIN - Math.abs(score) > 2 });
    G = play(G, randomMove ? pick(moves, random) : best);
  }
  return withValues(searched);
}

function valueOf(score: number): number {
  if (!isProven(score)) return Math.tanh(score / SCALE) * DISCOUNT ** 4;
  return Math.sign(score) * DISCOUNT ** (WIN - Math.abs(score));
}

/** TD(λ): values flow back from the end of the game. */
function withValues(searched: SearchedPosition[]): ValuedPosition[] {
  let later: number | undefined;
  return searched.toReversed().flatMap(({ G, value, quiet, randomMove }) => {
    const ahead = randomMove || later === undefined ? value : DISCOUNT * later;
    later = LAMBDA * ahead + (1 - LAMBDA) * value;
    return quiet ? [{ G, value: later }] : [];
  });
}
