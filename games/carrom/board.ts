// A freshly racked board, and what can be read from a board: colours, whose move it is, and so on.

import { COINS_A_SIDE, type Colour, countOf } from './geometry';
import type { Situation } from './judge';
import { rack } from './rack';
import { standingOf } from './score';
import { type Edge, edgeOf, type Side, sideOf } from './seats';
import type { BoardState, CarromState } from './state';
import { type Span, strikerSpans } from './striker';

export const BREAK_TRIES = 3;

/** What says how many coins each colour plays with. */
type CoinShare = Pick<CarromState, 'breaker' | 'coins'>;

export function rackedBoard(
  breaker: number,
  { rules, numPlayers, coins }: Pick<CarromState, 'rules' | 'numPlayers' | 'coins'>,
): BoardState {
  return {
    pieces: rack(edgeOf(breaker, numPlayers), coinsByColour({ breaker, coins })),
    breaker,
    shooter: breaker,
    breakTries: BREAK_TRIES,
    queen: 'on-table',
    dues: { white: 0, black: 0 },
    opened: { white: false, black: false },
    idleStrokes: 0,
    placings: [],
    ...(rules === 'points' && { won: [] }),
  };
}

export function colourOf({ breaker }: BoardState, seat: number): Colour {
  return sideOf(seat) === sideOf(breaker) ? 'white' : 'black';
}

export function sidePlaying({ breaker }: Pick<BoardState, 'breaker'>, colour: Colour): Side {
  return sideOf(colour === 'white' ? breaker : breaker + 1);
}

/** How many coins a colour plays with in this board: nine, or fewer under a handicap. */
export function coinsOf(G: CoinShare, colour: Colour): number {
  return G.coins?.[sidePlaying(G, colour)] ?? COINS_A_SIDE;
}

function coinsByColour(G: CoinShare): Record<Colour, number> {
  return { white: coinsOf(G, 'white'), black: coinsOf(G, 'black') };
}

/** How many of a colour's coins lie in the pockets. One that waits to be placed does not. */
export function coinsDown(G: CarromState, colour: Colour): number {
  return coinsOf(G, colour) - countOf(G.pieces, colour) - countOf(G.placings, colour);
}

/** The seat that must now place a coin or strike. */
export function seatToMove({ placings, shooter }: BoardState): number {
  return placings.length > 0 ? placings[0].seat : shooter;
}

/** The seats that have not left. */
export function seatsInPlay({ numPlayers, out = [] }: CarromState): number[] {
  return [...Array(numPlayers).keys()].filter((seat) => !out.includes(seat));
}

/** The seat that the turn passes to: the next one anticlockwise that has not left. */
export function nextSeat(G: CarromState, seat: number): number {
  const seats = seatsInPlay(G);
  return seats.find((other) => other > seat) ?? seats[0];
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
    coins: coinsByColour(G),
    onBoard: { white: countOf(pieces, 'white'), black: countOf(pieces, 'black') },
    score: { white: points[sidePlaying(G, 'white')], black: points[sidePlaying(G, 'black')] },
    breakTries,
    queen,
    dues,
    opened,
    idleStrokes,
  };
}
