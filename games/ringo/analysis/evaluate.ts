/** Level 5's search, read as an evaluation: the best move, the chances, and a win where it is proved. */

import type { Effort, Evaluation } from '../../analyst';
import { seededRandom } from '../../random';
import type { Move } from '../../traits';
import { findBestMove } from '../bot/best-move';
import { isProven, WIN } from '../bot/scores';
import { LEVEL_SETTINGS } from '../bot/strategy';
import {
  legJustEnded,
  movesOf,
  outcomeOf,
  play,
  type RingoState,
  seatToMove,
  toGameMove,
} from '../match';
import { opponent, type RingoMove, type Side } from '../rules';
import { chanceOf, practicalOf } from './chance';

/** The side wins the leg against any defence, in at most so many moves of its own. */
export interface Proof {
  winner: Side;
  moves: number;
}

/** What a position or a move is worth to the side that moves. */
export interface Worth {
  /** A piece is worth 200 to 600. */
  score: number;
  chance: number;
  practical: number;
}

export interface RingoEvaluation extends Evaluation, Worth {
  practical: number;
  proof?: Proof;
}

/**
 * Shares of level 5's budget. A review searches a second position for each doubtful move, and a line
 * for each bad one, and must still take less time than level 5 took to play.
 */
const BUDGET: Record<Effort, number> = { full: 1, review: 0.3, line: 0.04 };

export function endsLeg(G: RingoState): boolean {
  return legJustEnded(G) !== undefined || outcomeOf(G) !== undefined;
}

/** What a move is worth to the side that makes it, from the worth of the position that it leads to. */
export function worthOf(
  G: RingoState,
  move: RingoMove,
  worthIn: (next: RingoState) => Worth,
): Worth {
  const next = play(G, move);
  if (endsLeg(next)) {
    const { winner } = next.finishedLegs[G.leg - 1];
    const result = winner ? 1 : 0.5;
    return { score: winner ? WIN - 1 : 0, chance: result, practical: result };
  }
  const after = worthIn(next);
  const score = 0 - after.score;
  return {
    score: isProven(score) ? score - Math.sign(score) : score,
    chance: 1 - after.chance,
    practical: 1 - after.practical,
  };
}

/** Who is proved to win, if `score` is that of `side` with the move. */
export function proofOf(score: number, side: Side): Proof | undefined {
  if (!isProven(score)) return undefined;
  const plies = WIN - Math.abs(score);
  return { winner: score > 0 ? side : opponent(side), moves: Math.ceil(plies / 2) };
}

/** The share of a search's positions that is spent again, on the chance alone. */
const CHANCE_SHARE = 0.3;

function search(G: RingoState, positions: number): Worth & { best: Move } {
  // Without the first leg's result, a draw is worth to each side what it is in a single leg.
  const leg: RingoState = { ...G, leg: 1, finishedLegs: [] };
  const settings = { ...LEVEL_SETTINGS[5], positions };
  const found = findBestMove(leg, settings, seededRandom(0));
  const isCutShort = found.positions > positions && found.depth > 1;
  // A loss is proved only by a pass that has tried every move, as the one before did.
  const { score } =
    isCutShort && isProven(found.score) && found.score < 0
      ? findBestMove(leg, { ...settings, depth: found.depth - 1 }, seededRandom(0))
      : found;
  const chance = chanceOf(leg, score, CHANCE_SHARE * positions);
  return { best: toGameMove(found), score, chance, practical: practicalOf(leg, score) };
}

export function evaluate(G: RingoState, effort: Effort): RingoEvaluation {
  return evaluateWithin(G, Math.round(LEVEL_SETTINGS[5].positions * BUDGET[effort]));
}

/** Evaluates by a search of about so many positions. */
export function evaluateWithin(G: RingoState, positions: number): RingoEvaluation {
  const [first, ...others] = movesOf(G);
  // The bot does not look past a move that is forced, so it has no score for one.
  const found =
    others.length === 0
      ? { best: toGameMove(first), ...worthOf(G, first, (next) => evaluateWithin(next, positions)) }
      : search(G, positions);
  const proof = proofOf(found.score, G.board.toMove);
  return { seat: seatToMove(G), ...found, ...(proof && { proof }) };
}

/** Sees the reply and the exchange that follows it. */
const GLANCE = { ...LEVEL_SETTINGS[5], positions: 500, depth: 1 };

/** The practical chance that a move picked at random loses, at a glance. */
export function stakeIn(G: RingoState): number {
  function glanceAt(next: RingoState): Worth {
    const { score } = findBestMove({ ...next, leg: 1, finishedLegs: [] }, GLANCE, seededRandom(0));
    const practical = practicalOf(next, score);
    return { score, chance: practical, practical };
  }
  const chances = movesOf(G).map((move) => worthOf(G, move, glanceAt).practical);
  const best = Math.max(...chances);
  return chances.reduce((sum, chance) => sum + (best - chance), 0) / chances.length;
}
