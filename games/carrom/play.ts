// The two moves, as pure functions from `G` to `G`. They take moves that have been checked.

import {
  BREAK_TRIES,
  colourOf,
  rackedBoard,
  shootersEdge,
  shootersSpans,
  sidePlaying,
  situationOf,
} from './board';
import { CENTRE, FIRST_ID, otherColour, type Piece, type PieceKind, type Point } from './geometry';
import { isIdle, judge, type StrokeEffect } from './judge';
import { playStroke } from './physics/play-stroke';
import { outcomeOf, withBoard } from './score';
import { seatAfter } from './seats';
import { nearestPlacing, spotBesideRing, spotNearestCentre } from './spots';
import type { BoardEnding, CarromState, QueenState, Verdict } from './state';
import type { Stroke } from './striker';

export function strike(G: CarromState, { x, vx, vy }: Stroke): CarromState {
  // Copied without unknown fields or negative zeros, so that client and server store the same.
  const stroke = { x: x + 0, vx: vx + 0, vy: vy + 0 };
  const seat = G.shooter;
  const situation = situationOf(G);
  const { pieces, ms, ...shot } = playStroke(G.pieces, shootersEdge(G), stroke, G);
  const verdict = judge(situation, shot);
  const { colour } = situation;
  const fell = [...shot.fell];

  const judged: CarromState = {
    ...G,
    ...putBack(G, pieces, verdict),
    shooter: verdict.turn === 'keeps' ? seat : seatAfter(seat, G.numPlayers),
    breakTries: breakTriesAfter(G, shot, verdict),
    queen: queenAfter(G, shot, verdict),
    dues: { ...verdict.dues },
    opened: {
      white: G.opened.white || fell.includes('white'),
      black: G.opened.black || fell.includes('black'),
    },
    idleStrokes: isIdle(fell) ? G.idleStrokes + 1 : 0,
    last: { move: 'strike', seat, colour, stroke, ms, fell, verdict, racked: null },
  };
  return verdict.ending ? endBoard(judged, verdict.ending) : ensureLegalMove(judged);
}

export function place(G: CarromState, spot: Point): CarromState {
  const [{ kind, seat }, ...placings] = G.placings;
  const piece = returnedPiece(G.pieces, kind, spot);
  return ensureLegalMove({
    ...G,
    pieces: [...G.pieces, piece].sort(byId),
    placings,
    last: { move: 'place', seat, piece: { ...piece }, racked: null },
  });
}

/** Whether the stroke that led here won the board, or potted without a foul and kept the turn. */
export function isPot({ last }: CarromState): boolean {
  if (last?.move !== 'strike') return false;
  const { verdict, fell, colour } = last;
  if (verdict.ending) return verdict.ending.winner === colour;
  return verdict.turn === 'keeps' && fell.length > 0 && !fell.includes('striker');
}

/**
 * Makes sure that the next player can move. With no place for the striker the pieces are racked
 * again, and a coin with no room in the placing ring is put down beside it.
 */
export function ensureLegalMove(G: CarromState): CarromState {
  if (G.placings.length === 0) {
    return shootersSpans(G).length > 0 ? G : rackAgain(G, G.breaker, 'no-room');
  }
  if (nearestPlacing(G.pieces, CENTRE)) return G;
  const [{ kind }, ...placings] = G.placings;
  return ensureLegalMove({
    ...G,
    pieces: withPiece(G.pieces, kind, spotBesideRing(G.pieces)),
    placings,
  });
}

/**
 * Returns the queen and coins to the board. In `icf` the coins are queued for a player to place.
 */
function putBack(
  G: CarromState,
  resting: Piece[],
  { queen, returns }: Verdict,
): Pick<CarromState, 'pieces' | 'placings'> {
  let pieces = resting;
  if (queen === 'returns') pieces = withPiece(pieces, 'queen', spotNearestCentre(pieces));

  const own = colourOf(G, G.shooter);
  const placers = [
    { kind: own, seat: seatAfter(G.shooter, G.numPlayers) },
    { kind: otherColour(own), seat: G.shooter },
  ];
  const placings = placers.flatMap((placer) =>
    Array.from({ length: returns[placer.kind] }, () => ({ ...placer })),
  );
  if (G.rules === 'icf') return { pieces, placings };
  for (const { kind } of placings) pieces = withPiece(pieces, kind, spotNearestCentre(pieces));
  return { pieces, placings: [] };
}

function breakTriesAfter(
  { breakTries }: CarromState,
  { touched }: StrokeEffect,
  { turn }: Verdict,
): number {
  if (breakTries === 0 || touched) return 0;
  return turn === 'keeps' ? breakTries - 1 : BREAK_TRIES;
}

function queenAfter(G: CarromState, { fell }: StrokeEffect, { queen }: Verdict): QueenState {
  if (queen === 'covered') return colourOf(G, G.shooter);
  if (queen === 'returns') return 'on-table';
  return fell.includes('queen') ? 'pending' : G.queen;
}

function endBoard(G: CarromState, { finish, winner, points }: BoardEnding): CarromState {
  const side = winner === null ? null : sidePlaying(G, winner);
  const scored = { ...G, sheet: withBoard(G, { finish, winner: side, points }) };
  if (outcomeOf(scored)) return scored;
  return rackAgain(scored, seatAfter(G.breaker, G.numPlayers), 'next-board');
}

function rackAgain(G: CarromState, breaker: number, why: 'next-board' | 'no-room'): CarromState {
  return {
    ...G,
    ...rackedBoard(breaker, G),
    last: G.last && { ...G.last, racked: why },
  };
}

function withPiece(pieces: readonly Piece[], kind: PieceKind, spot: Point): Piece[] {
  return [...pieces, returnedPiece(pieces, kind, spot)].sort(byId);
}

/** A piece that comes back from the pockets. It takes the lowest free id of its kind. */
export function returnedPiece(pieces: readonly Piece[], kind: PieceKind, { x, y }: Point): Piece {
  const taken = new Set(pieces.map(({ id }) => id));
  let id = FIRST_ID[kind];
  while (taken.has(id)) id++;
  return { id, kind, x: x + 0, y: y + 0 };
}

function byId(one: Piece, other: Piece): number {
  return one.id - other.id;
}
