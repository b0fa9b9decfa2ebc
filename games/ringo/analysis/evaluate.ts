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
const BUDGET: Record<Effort, number> = { full: 1, review: 0.35, line: 0.04 };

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

function search(G: RingoState, positions: number): { move: RingoMove; score: number } {
  const moves = movesOf(G);
  // The bot does not look past a move that is forced, so it has no score for one.
  if (moves.length === 1) {
    const score = scoreOfMove(G, moves[0], (next) => search(next, positions).score);
    return { move: moves[0], score };
  }
  // Without the first leg's result, a draw is worth to each side what it is in a single leg.
  const leg: RingoState = { ...G, leg: 1, finishedLegs: [] };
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
  const { move, score } = search(G, positions);
  const proof = proofOf(score, G.board.toMove);
  return {
    seat: seatToMove(G),
    best: { name: 'move', args: [move.from, move.to] },
    chance: chanceOf(score),
    score,
    ...(proof && { proof }),
  };
}
