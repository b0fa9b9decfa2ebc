// The points game, for two, three or four, each for themselves. Anybody may pocket any coin, and the
// highest score wins.

import { drawAmong } from '../outcome';
import { seatsOf } from '../traits';
import { seatsInPlay } from './board';
import { type Colour, COLOURS, type PieceKind } from './geometry';
import { countFallen, MOST_IDLE_STROKES, type StrokeEffect } from './judge';
import type { Rulebook } from './rulebook';
import { row, type Row } from './rulings';
import type { BoardState, CarromState, Verdict } from './state';

export const VALUES: Record<PieceKind, number> = { black: 10, white: 20, queen: 50 };
/** The score that wins at once, in a match that has a target. */
export const TARGET = 100;

export type PointsFinish = 'target' | 'table-empty' | 'out-of-reach' | 'stalled' | 'last-player';

export const POINTS_GAME: Rulebook = {
  playerCounts: [2, 3, 4],
  sides: (numPlayers) => seatsOf({ numPlayers }).map((seat) => [seat]),
  ownColours: () => COLOURS,
  targets: (_G, pieces) => [...pieces],
  judge,
  record,
  standing: (G) => ({ points: pointsOf(G) }),
  scores: pointsOf,

  outcome(G) {
    const points = pointsOf(G);
    const reason = finishOf(G, points);
    if (!reason) return undefined;
    const highest = Math.max(...seatsInPlay(G).map((seat) => points[seat]));
    const leaders = seatsInPlay(G)
      .filter((seat) => points[seat] === highest)
      .map(String);
    return leaders.length === 1
      ? { winner: leaders[0], winners: leaders, reason, points }
      : { ...drawAmong(leaders, seatsOf(G)), reason, points };
  },
};

/** What a seat has pocketed and kept, in the order of winning it. */
export function wonBy({ won = [] }: BoardState, seat: number): PieceKind[] {
  return won.filter((piece) => piece.seat === seat).map(({ kind }) => kind);
}

export function valueOf(kinds: readonly PieceKind[]): number {
  return kinds.reduce((sum, kind) => sum + VALUES[kind], 0);
}

/** Each seat's score. */
export function pointsOf(G: CarromState): number[] {
  return Array.from({ length: G.numPlayers }, (_, seat) => valueOf(wonBy(G, seat)));
}

/** What is still to be won: the pieces on the table, and a queen that waits for her cover. */
export function pointsLeft({ pieces, queen }: BoardState): number {
  return valueOf(pieces.map(({ kind }) => kind)) + (queen === 'pending' ? VALUES.queen : 0);
}

/** What a stroke adds to the shooter's score. A foul takes from it. */
export function gainOf({ fell }: Pick<StrokeEffect, 'fell'>, { queen, returns }: Verdict): number {
  const kept = (colour: Colour): number => countFallen(fell, colour) - returns[colour];
  const coins = kept('white') * VALUES.white + kept('black') * VALUES.black;
  return coins + (queen === 'covered' ? VALUES.queen : 0);
}

/** The first row that fits applies. */
function ruleOn(G: CarromState, { fell }: StrokeEffect): Row {
  const coin = fell.includes('white') || fell.includes('black');
  const queen = fell.includes('queen');
  const pending = G.queen === 'pending';
  if (fell.includes('striker'))
    return row('striker', 'passes', queen || pending ? 'returns' : null);
  if (pending && coin) return row('covered', 'keeps', 'covered');
  if (pending) return row('cover-missed', 'passes', 'returns');
  if (queen && coin) return row('queen-and-cover', 'keeps', 'covered');
  if (queen && G.pieces.length === 1) return row('queen-last', 'keeps', 'covered');
  if (queen) return row('queen-alone', 'keeps', 'pending');
  return coin ? row('own', 'keeps') : row('nothing', 'passes');
}

/** If the striker falls, the coins that fell with it return, and so does the shooter's cheapest. */
function judge(G: CarromState, shot: StrokeEffect): Verdict {
  const isFoul = shot.fell.includes('striker');
  const due = isFoul ? cheapestCoin(wonBy(G, G.shooter)) : undefined;
  const returning = (colour: Colour): number =>
    isFoul ? countFallen(shot.fell, colour) + Number(colour === due) : 0;
  return {
    ...ruleOn(G, shot),
    overruled: null,
    due: due !== undefined,
    returns: { white: returning('white'), black: returning('black') },
    dues: { white: 0, black: 0 },
    ending: null,
  };
}

function cheapestCoin(won: readonly PieceKind[]): Colour | undefined {
  return (['black', 'white'] as const).find((colour) => won.includes(colour));
}

function record(G: CarromState, { fell }: StrokeEffect, verdict: Verdict): Partial<BoardState> {
  const seat = G.shooter;
  const won = [...(G.won ?? [])];
  if (verdict.due) {
    const due = cheapestCoin(wonBy(G, seat));
    const index = won.findLastIndex((piece) => piece.seat === seat && piece.kind === due);
    won.splice(index, 1);
  } else if (!fell.includes('striker')) {
    for (const kind of fell) if (kind === 'white' || kind === 'black') won.push({ kind, seat });
    if (verdict.queen === 'covered') won.push({ kind: 'queen', seat });
  }
  const queen = verdict.queen === 'returns' ? 'on-table' : (verdict.queen ?? G.queen);
  // A break that misses is a stroke like any other, and is not tried again.
  return { won, queen, breakTries: 0 };
}

/** Why the game is over, if it is. Somebody who has left counts for nothing. */
function finishOf(G: CarromState, points: readonly number[]): PointsFinish | undefined {
  const [first, second] = seatsInPlay(G)
    .map((seat) => points[seat])
    .sort((one, other) => other - one);
  if (second === undefined) return 'last-player';
  if (first >= (G.target ?? Infinity)) return 'target';
  if (G.pieces.length === 0) return 'table-empty';
  if (first > second + pointsLeft(G)) return 'out-of-reach';
  return G.idleStrokes >= MOST_IDLE_STROKES ? 'stalled' : undefined;
}
