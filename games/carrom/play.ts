// The moves, as pure functions from `G` to `G`. They take moves that have been checked.

import { colourOf, nextSeat, rackedBoard, shootersEdge, shootersSpans, sidePlaying } from './board';
import {
  CENTRE,
  type Colour,
  FIRST_ID,
  otherColour,
  type Piece,
  type PieceKind,
  type Point,
} from './geometry';
import { isIdle } from './judge';
import { playStroke } from './physics/play-stroke';
import { rack } from './rack';
import { outcomeOf, rulebookOf } from './rulebook';
import { withBoard } from './score';
import { seatAfter } from './seats';
import { nearestPlacing, spotBesideRing, spotNearestCentre } from './spots';
import type { BoardEnding, CarromState, DiscKind, Verdict } from './state';
import type { Stroke } from './striker';

export function strike(G: CarromState, { x, vx, vy }: Stroke): CarromState {
  // Copied without unknown fields or negative zeros, so that client and server store the same.
  const stroke = { x: x + 0, vx: vx + 0, vy: vy + 0 };
  const seat = G.shooter;
  const rulebook = rulebookOf(G);
  const { pieces, ms, ...shot } = playStroke(G.pieces, shootersEdge(G), stroke, G);
  const verdict = rulebook.judge(G, shot);
  const colour = colourOf(G, seat);
  const fell = [...shot.fell];

  const judged: CarromState = {
    ...G,
    ...putBack(G, pieces, verdict),
    ...rulebook.record(G, shot, verdict),
    shooter: verdict.turn === 'keeps' ? seat : nextSeat(G, seat),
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

/** A player leaves the points game, and keeps what they have won. A queen that they had to cover returns. */
export function leave(G: CarromState, seat: number): CarromState {
  const out = [...(G.out ?? []), seat];
  const left: CarromState = { ...G, out, last: { move: 'leave', seat, racked: null } };
  if (seat !== G.shooter) return left;
  const returned = G.queen === 'pending' && {
    queen: 'on-table' as const,
    pieces: withPiece(G.pieces, 'queen', spotNearestCentre(G.pieces)),
  };
  return ensureLegalMove({ ...left, ...returned, shooter: nextSeat(left, seat), breakTries: 0 });
}

/** Whether the stroke that led here won the board, or potted without a foul and kept the turn. */
export function isPot({ last }: CarromState): boolean {
  return last?.move === 'strike' && pots(last, last.colour);
}

/** The same, for a stroke that has only been tried. */
export function pots(
  { fell, verdict }: { fell: readonly DiscKind[]; verdict: Verdict },
  colour: Colour,
): boolean {
  if (verdict.ending) return verdict.ending.winner === colour;
  return verdict.turn === 'keeps' && fell.length > 0 && !fell.includes('striker');
}

/**
 * Makes sure that the next player can move. With no place for the striker the pieces are racked
 * again, and a coin with no room in the placing ring is put down beside it.
 */
export function ensureLegalMove(G: CarromState): CarromState {
  if (G.placings.length === 0) {
    if (shootersSpans(G).length > 0 || outcomeOf(G)) return G;
    return G.rules === 'points' ? rackWhatIsLeft(G) : rackAgain(G, G.breaker, 'no-room');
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

/** The pieces on the table go back to their places in the rack. The scores and the turn stay. */
function rackWhatIsLeft(G: CarromState): CarromState {
  const left = new Set(G.pieces.map(({ id }) => id));
  return {
    ...G,
    pieces: rack(shootersEdge(G)).filter(({ id }) => left.has(id)),
    last: G.last && { ...G.last, racked: 'no-room' },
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
