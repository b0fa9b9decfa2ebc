/** Ringo's `G`: a match of one leg or two, how a move changes it, and who wins it. */

import type { PlayerID } from 'boardgame.io';
import type { Move, Problem } from '../traits';
import type { Place } from './cells';
import { advanceLeg, legResult, startLeg, type Leg, type LegResult } from './leg';
import {
  judgeMove,
  legalMoves,
  ILLEGAL_MOVE_MESSAGES,
  type Board,
  type IllegalMoveCode,
  type RingoMove,
  type Side,
} from './rules';
import { startingBoard, type RingoOptions } from './setup';

export type FinishedLeg = LegResult & {
  /** How many moves were made by the side that moved last. In a won leg, that is the winner. */
  moves: number;
  board: Board;
  lost: Leg['lost'];
};

/** `G`: the leg in play, or the last one once the match is over, and what came before. */
export interface RingoState extends Leg {
  options: RingoOptions;
  leg: 1 | 2;
  /** The move that led here. As the second leg starts, it is the one that ended the first. */
  lastMove: (RingoMove & { side: Side }) | null;
  finishedLegs: FinishedLeg[];
}

/** A single leg ends for the leg's own reason; the last four are those of a fair match. */
export type RingoReason =
  | LegResult['reason']
  | 'points'
  | 'fewer-moves'
  | 'equal-moves'
  | 'both-drawn';
type RingoOutcome = { winner: PlayerID; reason: RingoReason } | { draw: true; reason: RingoReason };

export type MoveProblem = Problem<IllegalMoveCode | 'game-over'>;

export function startMatch(options: RingoOptions): RingoState {
  return { options, leg: 1, ...startLeg(startingBoard(options)), lastMove: null, finishedLegs: [] };
}

/** Seat 0 attacks in the first leg, and seat 1 in the second. */
export function seatOf(side: Side, leg: number): PlayerID {
  return (side === 'attackers') === (leg === 1) ? '0' : '1';
}

export function sideOf(seat: PlayerID, leg: number): Side {
  return seatOf('attackers', leg) === seat ? 'attackers' : 'defenders';
}

export function seatToMove(G: RingoState): PlayerID {
  return seatOf(G.board.toMove, G.leg);
}

function isOver(G: RingoState): boolean {
  return G.finishedLegs.length === G.options.legs;
}

export function movesOf(G: RingoState): RingoMove[] {
  return isOver(G) ? [] : legalMoves(G.board, G.options);
}

/** A move as boardgame.io is given it. */
export function toGameMove({ from, to }: { from: Place; to: Place }): Move {
  return { name: 'move', args: [from, to] };
}

export function findMove(G: RingoState, from: unknown, to: unknown): RingoMove | MoveProblem {
  if (isOver(G)) return { code: 'game-over', message: 'the game is over' };
  const move = judgeMove(G.board, G.options, from, to);
  return typeof move === 'string' ? { code: move, message: ILLEGAL_MOVE_MESSAGES[move] } : move;
}

/**
 * The state after a legal move. The move that ends the first of two legs also sets up the second.
 */
export function play(G: RingoState, move: RingoMove): RingoState {
  const next = { ...G, ...advanceLeg(G, move), lastMove: { ...move, side: G.board.toMove } };
  const result = legResult(next, G.options);
  if (!result) return next;
  const { board, lost, plies } = next;
  const finishedLegs = [...G.finishedLegs, { ...result, moves: Math.ceil(plies / 2), board, lost }];
  if (G.leg === G.options.legs) return { ...next, finishedLegs };
  return { ...next, ...startLeg(startingBoard(G.options)), leg: 2, finishedLegs };
}

/** The finished first leg, if the second has had no move yet. */
export function legJustEnded(G: RingoState): FinishedLeg | undefined {
  return G.leg === 2 && G.plies === 0 ? G.finishedLegs[0] : undefined;
}

/** How many moves a side has made in the leg in play. */
export function movesMade(G: RingoState, side: Side): number {
  return side === G.board.toMove ? Math.floor(G.plies / 2) : Math.ceil(G.plies / 2);
}

/** The side that won the first leg, and in how many moves. Its new player must win in fewer. */
export function countToBeat(G: RingoState): { side: Side; moves: number } | undefined {
  const first = G.leg === 2 ? G.finishedLegs[0] : undefined;
  return first?.winner ? { side: first.winner, moves: first.moves } : undefined;
}

/** A seat's points from the finished legs: 1 for a win and ½ for a draw. */
export function pointsOf(G: RingoState, seat: PlayerID): number {
  return G.finishedLegs.reduce(
    (sum, { winner }, index) => sum + (winner ? Number(seatOf(winner, index + 1) === seat) : 0.5),
    0,
  );
}

export function outcomeOf(G: RingoState): RingoOutcome | undefined {
  if (!isOver(G)) return undefined;
  const [first, second] = G.finishedLegs;
  if (G.options.legs === 1) {
    const { winner, reason } = first;
    return winner ? { winner: seatOf(winner, 1), reason } : { draw: true, reason };
  }
  const lead = pointsOf(G, '0') - pointsOf(G, '1');
  if (lead !== 0) return { winner: lead > 0 ? '0' : '1', reason: 'points' };
  if (!first.winner) return { draw: true, reason: 'both-drawn' };
  if (first.moves === second.moves) return { draw: true, reason: 'equal-moves' };
  return {
    winner: seatOf(first.winner, first.moves < second.moves ? 1 : 2),
    reason: 'fewer-moves',
  };
}
