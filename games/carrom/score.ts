// The colour game's score and whether its match is over, both worked out from the score sheet.

import type { Outcome } from '../traits';
import { seatsOf, type Side, SIDES } from './seats';
import type { BoardResult, CarromState, Finish } from './state';

/** A figure for seat 0's side, and one for seat 1's. */
export type SideScores = [number, number];

export const GAME_POINTS = 25;
/** A game that is level after this many boards gets one more. */
export const GAME_BOARDS = 8;
export const MATCH_GAMES = 3;

interface CarromStanding {
  /** Points in the game in play, or in the last one. */
  points: SideScores;
  /** Games won, in a match. */
  games?: SideScores;
}

/** A single board ends with its `Finish`, a game on `points` or `boards`, a match on `games`. */
type CarromReason = Finish | 'points' | 'boards' | 'games';
type CarromOutcome = Outcome & CarromStanding & { reason: CarromReason };

interface Decision {
  winner: Side | null;
  reason: CarromReason;
}

type Scoring = Pick<CarromState, 'sheet' | 'length'>;

export function pointsIn(game: readonly BoardResult[]): SideScores {
  const points: SideScores = [0, 0];
  for (const board of game) if (board.winner !== null) points[board.winner] += board.points;
  return points;
}

export function standingOf({ sheet, length }: Scoring): CarromStanding {
  const points = pointsIn(sheet[sheet.length - 1]);
  return length === 'match' ? { points, games: gamesWon(sheet) } : { points };
}

/** Each seat's points over all the games of a match. */
export function scoresOf({ sheet, numPlayers }: CarromState): number[] {
  const points = pointsIn(sheet.flat());
  return Array.from({ length: numPlayers }, (_, seat) => points[seat % SIDES.length]);
}

/** The sheet with a board added, and with a new game begun if the match needs one. */
export function withBoard({ sheet, length }: Scoring, board: BoardResult): Scoring['sheet'] {
  const game = [...sheet[sheet.length - 1], board];
  const extended = [...sheet.slice(0, -1), game];
  const goesOn = gameResult(game) && !resultOf({ sheet: extended, length });
  return goesOn ? [...extended, []] : extended;
}

export function sheetOutcome(G: CarromState): CarromOutcome | undefined {
  const result = resultOf(G);
  if (!result) return undefined;
  const { winner, reason } = result;
  if (winner === null) return { draw: true, winners: [], reason, ...standingOf(G) };
  const winners = seatsOf(winner, G.numPlayers);
  return { winner: winners[0], winners, reason, ...standingOf(G) };
}

function resultOf({ sheet, length }: Scoring): Decision | undefined {
  const game = sheet[sheet.length - 1];
  if (game.length === 0) return undefined;
  if (length === 'board') return { winner: game[0].winner, reason: game[0].finish };
  const result = gameResult(game);
  if (length === 'game' || !result) return result;
  const games = gamesWon(sheet);
  const decided = Math.abs(games[0] - games[1]) > MATCH_GAMES - sheet.length;
  return decided || sheet.length === MATCH_GAMES
    ? { winner: leader(games), reason: 'games' }
    : undefined;
}

function gameResult(game: readonly BoardResult[]): Decision | undefined {
  const points = pointsIn(game);
  const winner = leader(points);
  if (Math.max(...points) >= GAME_POINTS) return { winner, reason: 'points' };
  const boards = winner === null ? GAME_BOARDS + 1 : GAME_BOARDS;
  return game.length >= boards ? { winner, reason: 'boards' } : undefined;
}

function gamesWon(sheet: Scoring['sheet']): SideScores {
  const winners = sheet.map((game) => gameResult(game)?.winner);
  return SIDES.map((side) => winners.filter((winner) => winner === side).length) as SideScores;
}

function leader([first, second]: SideScores): Side | null {
  if (first === second) return null;
  return first > second ? 0 : 1;
}
