// Reading `G`, and setting up a board.

import type { Situation } from './judge';
import { rack } from './rack';
import { standingOf } from './score';
import { type Edge, edgeOf, type Side, sideOf } from './seats';
import type { Board, CarromState } from './state';
import { type Span, strikerSpans } from './striker';
import { type Colour, countOf } from './geometry';

export const BREAK_TRIES = 3;

export function rackedBoard(breaker: number, numPlayers: number): Board {
  return {
    pieces: rack(edgeOf(breaker, numPlayers)),
    breaker,
    shooter: breaker,
    breakTries: BREAK_TRIES,
    queen: 'on-table',
    dues: { white: 0, black: 0 },
    opened: { white: false, black: false },
    idleStrokes: 0,
    placings: [],
  };
}

export function colourOf({ breaker }: Board, seat: number): Colour {
  return sideOf(seat) === sideOf(breaker) ? 'white' : 'black';
}

export function sidePlaying({ breaker }: Board, colour: Colour): Side {
  return sideOf(colour === 'white' ? breaker : breaker + 1);
}

/** The seat that must now place a coin or strike. */
export function seatToMove({ placings, shooter }: Board): number {
  return placings.length > 0 ? placings[0].seat : shooter;
}

export function shootersEdge({ shooter, numPlayers }: CarromState): Edge {
  return edgeOf(shooter, numPlayers);
}

/** Where the shooter may put the striker. */
export function shootersSpans(G: CarromState): Span[] {
  return strikerSpans(G.pieces, shootersEdge(G), G.rules);
}

export function hasRightToQueen({ opened, dues }: Board, colour: Colour): boolean {
  return opened[colour] && dues[colour] === 0;
}

export function situationOf(G: CarromState): Situation {
  const { rules, breakTries, queen, dues, opened, idleStrokes, pieces } = G;
  const { points } = standingOf(G);
  return {
    rules,
    colour: colourOf(G, G.shooter),
    onTable: { white: countOf(pieces, 'white'), black: countOf(pieces, 'black') },
    score: { white: points[sidePlaying(G, 'white')], black: points[sidePlaying(G, 'black')] },
    breakTries,
    queen,
    dues,
    opened,
    idleStrokes,
  };
}
