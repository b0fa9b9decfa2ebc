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
import { isIdle, judge, type Shot } from './judge';
import { playStroke } from './physics/outcome';
import { outcomeOf, withBoard } from './score';
import { seatAfter } from './seats';
import { nearestPlacing, spotBesideRing, spotNearestCentre } from './spots';
import type { CarromState, Ending, QueenState, Verdict } from './state';
import type { Stroke } from './striker';
import { CENTRE, FIRST_ID, type Kind, otherColour, type Piece, type Point } from './geometry';

export function strike(G: CarromState, { x, vx, vy }: Stroke): CarromState {
  // A copy leaves stray fields and negative zeros behind, as the trip to the server would.
  const stroke = { x: x + 0, vx: vx + 0, vy: vy + 0 };
  const seat = G.shooter;
  const situation = situationOf(G);
  const { pieces, ms, ...shot } = playStroke(G.pieces, shootersEdge(G), stroke);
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
  return verdict.ending ? endBoard(judged, verdict.ending) : makeReady(judged);
}

export function place(G: CarromState, spot: Point): CarromState {
  const [{ kind, seat }, ...placings] = G.placings;
  const piece = returning(G.pieces, kind, spot);
  return makeReady({
    ...G,
    pieces: [...G.pieces, piece].sort(byId),
    placings,
    last: { move: 'place', seat, piece: { ...piece }, racked: null },
  });
}

/** Deals with what would leave the next player without a move. */
export function makeReady(G: CarromState): CarromState {
  if (G.placings.length === 0) {
    return shootersSpans(G).length > 0 ? G : racked(G, G.breaker, 'no-room');
  }
  if (nearestPlacing(G.pieces, CENTRE)) return G;
  const [{ kind }, ...placings] = G.placings;
  return makeReady({ ...G, pieces: withPiece(G.pieces, kind, spotBesideRing(G.pieces)), placings });
}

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
  { touched }: Shot,
  { turn }: Verdict,
): number {
  if (breakTries === 0 || touched) return 0;
  return turn === 'keeps' ? breakTries - 1 : BREAK_TRIES;
}

function queenAfter(G: CarromState, { fell }: Shot, { queen }: Verdict): QueenState {
  if (queen === 'covered') return colourOf(G, G.shooter);
  if (queen === 'returns') return 'on-table';
  return fell.includes('queen') ? 'pending' : G.queen;
}

function endBoard(G: CarromState, { finish, winner, points }: Ending): CarromState {
  const side = winner === null ? null : sidePlaying(G, winner);
  const scored = { ...G, sheet: withBoard(G, { finish, winner: side, points }) };
  if (outcomeOf(scored)) return scored;
  return racked(scored, seatAfter(G.breaker, G.numPlayers), 'next-board');
}

function racked(G: CarromState, breaker: number, why: 'next-board' | 'no-room'): CarromState {
  return {
    ...G,
    ...rackedBoard(breaker, G.numPlayers),
    last: G.last && { ...G.last, racked: why },
  };
}

function withPiece(pieces: readonly Piece[], kind: Kind, spot: Point): Piece[] {
  return [...pieces, returning(pieces, kind, spot)].sort(byId);
}

function returning(pieces: readonly Piece[], kind: Kind, { x, y }: Point): Piece {
  const taken = new Set(pieces.map(({ id }) => id));
  let id = FIRST_ID[kind];
  while (taken.has(id)) id++;
  return { id, kind, x: x + 0, y: y + 0 };
}

function byId(one: Piece, other: Piece): number {
  return one.id - other.id;
}
