// The colour game: two sides, each with nine coins of its own. judge.ts rules on its strokes, and
// score.ts keeps its sheet.

import { BREAK_TRIES, colourOf, hasRightToQueen, situationOf } from './board';
import { countOf } from './geometry';
import { judge, type StrokeEffect } from './judge';
import type { Rulebook } from './rulebook';
import { scoresOf, sheetOutcome, standingOf } from './score';
import { seatsOf, SIDES } from './seats';
import type { CarromState, QueenState, Verdict } from './state';

export const COLOUR_GAME: Rulebook = {
  playerCounts: [2, 4],
  sides: (numPlayers) => SIDES.map((side) => seatsOf(side, numPlayers)),
  ownColours: (G) => [colourOf(G, G.shooter)],

  // A last coin is left out until the queen is down.
  targets(G, pieces) {
    const colour = colourOf(G, G.shooter);
    const coins = pieces.filter(({ kind }) => kind === colour);
    const queen = pieces.find(({ kind }) => kind === 'queen');
    if (!queen || !hasRightToQueen(G, colour)) return coins;
    return countOf(pieces, colour) === 1 ? [queen] : [queen, ...coins];
  },

  judge: (G, shot) => judge(situationOf(G), shot),
  record: (G, shot, verdict) => ({
    breakTries: breakTriesAfter(G, shot, verdict),
    queen: queenAfter(G, shot, verdict),
    dues: { ...verdict.dues },
    opened: {
      white: G.opened.white || shot.fell.includes('white'),
      black: G.opened.black || shot.fell.includes('black'),
    },
  }),

  standing: standingOf,
  scores: scoresOf,
  outcome: sheetOutcome,
};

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
