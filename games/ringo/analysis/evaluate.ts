/** Level 5's search, read as an evaluation: the best move, the chances, and a win where it is proved. */

import type { Effort, Evaluation } from '../../analyst';
import { seededRandom } from '../../random';
import { findBestMove } from '../bot/best-move';
import { isProven, WIN } from '../bot/scores';
import { LEVEL_SETTINGS } from '../bot/strategy';
import { legJustEnded, movesOf, outcomeOf, play, seatToMove, type RingoState } from '../match';
import { opponent, type RingoMove, type Side } from '../rules';
import { chanceOf } from './chance';

/** The side wins the leg against any defence, in at most so many moves of its own. */
export interface Proof {
  winner: Side;
  moves: number;
}

export interface RingoEvaluation extends Evaluation {
  /** For the side to move, where a piece is worth 200 to 600. */
  score: number;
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

/** The score of a move for the side that makes it, from that of the position that it leads to. */
export function scoreOfMove(
  G: RingoState,
  move: RingoMove,
  scoreOf: (next: RingoState) => number,
): number {
  const next = play(G, move);
  if (endsLeg(next)) return next.finishedLegs[G.leg - 1].winner ? WIN - 1 : 0;
  const score = 0 - scoreOf(next);
  return isProven(score) ? score - Math.sign(score) : score;
}

/** Who is proved to win, if `score` is that of `side` with the move. */
export function proofOf(score: number, side: Side): Proof | undefined {
  if (!isProven(score)) return undefined;
  const plies = WIN - Math.abs(score);
  return { winner: score > 0 ? side : opponent(side), moves: Math.ceil(plies / 2) };
}

/** The share of a search's positions that is spent again, on the chance alone. */
const CHANCE_SHARE = 0.3;

type Found = { move: RingoMove; score: number };

/** The chance of a move for the side that makes it, from that of the position that it leads to. */
export function chanceOfMove(
  G: RingoState,
  move: RingoMove,
  chanceIn: (next: RingoState) => number,
): number {
  const next = play(G, move);
  if (!endsLeg(next)) return 1 - chanceIn(next);
  return next.finishedLegs[G.leg - 1].winner ? 1 : 0.5;
}

/** Without the first leg's result, a draw is worth to each side what it is in a single leg. */
function asSingleLeg(G: RingoState): RingoState {
  return { ...G, leg: 1, finishedLegs: [] };
}

function search(G: RingoState, positions: number): Found {
  const moves = movesOf(G);
  const leg = asSingleLeg(G);
  const settings = { ...LEVEL_SETTINGS[5], positions };
  const found = findBestMove(leg, settings, seededRandom(0));
  const move = moves.find(({ from, to }) => from === found.from && to === found.to)!;
  const isCutShort = found.positions > positions && found.depth > 1;
  if (!isCutShort || !isProven(found.score) || found.score > 0) return { move, score: found.score };
  // A loss is proved only by a pass that has tried every move, as the one before did.
  const whole = findBestMove(leg, { ...settings, depth: found.depth - 1 }, seededRandom(0));
  return { move, score: whole.score };
}

export function evaluate(G: RingoState, effort: Effort): RingoEvaluation {
  return evaluateWithin(G, Math.round(LEVEL_SETTINGS[5].positions * BUDGET[effort]));
}

/** Evaluates by a search of about so many positions. */
export function evaluateWithin(G: RingoState, positions: number): RingoEvaluation {
  const moves = movesOf(G);
  const { move, score, chance } =
    moves.length === 1 ? followForced(G, moves[0], positions) : searchWithChance(G, positions);
  const proof = proofOf(score, G.board.toMove);
  return {
    seat: seatToMove(G),
    best: { name: 'move', args: [move.from, move.to] },
    chance,
    score,
    ...(proof && { proof }),
  };
}

function searchWithChance(G: RingoState, positions: number): Found & { chance: number } {
  const found = search(G, positions);
  return { ...found, chance: chanceOf(asSingleLeg(G), found.score, CHANCE_SHARE * positions) };
}

/** The bot does not look past a move that is forced, so it has no score for one. */
function followForced(
  G: RingoState,
  move: RingoMove,
  positions: number,
): Found & { chance: number } {
  let after: RingoEvaluation | undefined;
  const evaluateNext = (next: RingoState): RingoEvaluation =>
    (after ??= evaluateWithin(next, positions));
  return {
    move,
    score: scoreOfMove(G, move, (next) => evaluateNext(next).score),
    chance: chanceOfMove(G, move, (next) => evaluateNext(next).chance),
  };
}
