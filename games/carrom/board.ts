// A freshly racked board, and what can be read from a board: colours, whose move it is, and so on.

import { type Colour, countOf } from './geometry';
import type { Situation } from './judge';
import { rack } from './rack';
import { standingOf } from './score';
import { type Edge, edgeOf, type Side, sideOf } from './seats';
import type { BoardState, CarromState } from './state';
import { type Span, strikerSpans } from './striker';

export const BREAK_TRIES = 3;

export function rackedBoard(breaker: number, numPlayers: number): BoardState {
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

export function colourOf({ breaker }: BoardState, seat: number): Colour {
  return sideOf(seat) === sideOf(breaker) ? 'white' : 'black';
}

export function sidePlaying({ breaker }: BoardState, colour: Colour): Side {
  return sideOf(colour === 'white' ? breaker : breaker + 1);
}

/** The seat that must now place a coin or strike. */
export function seatToMove({ placings, shooter }: BoardState): number {
  return placings.length > 0 ? placings[0].seat : shooter;
}

export function shootersEdge({ shooter, numPlayers }: CarromState): Edge {
  return edgeOf(shooter, numPlayers);
}

/** Where the shooter may put the striker. */
export function shootersSpans(G: CarromState): Span[] {
  return strikerSpans(G.pieces, shootersEdge(G), G.rules);
}

export function hasRightToQueen({ opened, dues }: BoardState, colour: Colour): boolean {
  return opened[colour] && dues[colour] === 0;
}

/** What the judge needs to know of `G`. */
export function situationOf(G: CarromState): Situation {
  const { rules, breakTries, queen, dues, opened, idleStrokes, pieces } = G;
  const { points } = standingOf(G);
  return {
    rules,
    colour: colourOf(G, G.shooter),
    onBoard: { white: countOf(pieces, 'white'), black: countOf(pieces, 'black') },
    score: { white: points[sidePlaying(G, 'white')], black: points[sidePlaying(G, 'black')] },
    breakTries,
    queen,
    dues,
    opened,
    idleStrokes,
  };
}
