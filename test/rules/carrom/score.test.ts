import { describe, expect, test } from 'vitest';
import { colourOf } from '../../../games/carrom/board';
import { strike } from '../../../games/carrom/play';
import { outcomeOf } from '../../../games/carrom/rulebook';
import { withBoard } from '../../../games/carrom/score';
import { seenFrom } from '../../../games/carrom/seats';
import { black, pot, queen, start, TAP, white } from './helpers';

/** Boards as signed points: positive for seat 0's side, negative for the other, 0 for a draw. */
function outcomeAfter(length, boards) {
  let G = start({ length });
  for (const signed of boards) {
    expect(outcomeOf(G)).toBeUndefined();
    const winner = signed === 0 ? null : Number(signed < 0);
    const finish = signed === 0 ? 'stalled' : 'cleared';
    G = { ...G, sheet: withBoard(G, { finish, winner, points: Math.abs(signed) }) };
  }
  return outcomeOf(G);
}

const LEVEL = [1, -1, 1, -1, 1, -1, 1, -1];
const [WON, LOST, DRAWN] = [
  [12, 12, 1],
  [-12, -12, -2],
  [...LEVEL, 0],
];

test.each([
  ['board', [-4], { winner: '1', reason: 'cleared', points: [0, 4] }],
  ['board', [0], { draw: true, reason: 'stalled', points: [0, 0] }],
  ['game', WON, { winner: '0', reason: 'points', points: [25, 0] }],
  ['game', [...LEVEL.slice(0, 7), -2], { winner: '1', reason: 'boards', points: [4, 5] }],
  ['game', [...LEVEL, 3], { winner: '0', reason: 'boards', points: [7, 4] }],
  ['game', DRAWN, { draw: true, reason: 'boards', points: [4, 4] }],
  ['match', [...WON, ...WON], { winner: '0', reason: 'games', points: [25, 0], games: [2, 0] }],
  [
    'match',
    [...WON, ...LOST, ...LOST],
    { winner: '1', reason: 'games', points: [0, 26], games: [1, 2] },
  ],
  [
    'match',
    [...WON, ...DRAWN, ...DRAWN],
    { winner: '0', reason: 'games', points: [4, 4], games: [1, 0] },
  ],
  [
    'match',
    [...WON, ...DRAWN, ...LOST],
    { draw: true, reason: 'games', points: [0, 26], games: [1, 1] },
  ],
])('a %s ends after %j, and no sooner', (length, boards, outcome) => {
  const winners = outcome.draw ? [] : [outcome.winner];
  expect(outcomeAfter(length, boards)).toEqual({ ...outcome, winners });
});

describe('from board to board', () => {
  test('the break, the white coins and the rack go round, and dues lapse', () => {
    let G = start({ length: 'game' }, 4);
    for (const breaker of [1, 2, 3, 0]) {
      G = strike({ ...G, idleStrokes: 59, dues: { white: 2, black: 0 }, queen: 'black' }, TAP);
      expect(G).toMatchObject({ breaker, shooter: breaker, breakTries: 3, queen: 'on-table' });
      expect(G).toMatchObject({
        dues: { white: 0 },
        idleStrokes: 0,
        last: { racked: 'next-board' },
      });
      expect(colourOf(G, breaker)).toBe('white');
      expect(seenFrom(breaker, G.pieces)).toEqual(start().pieces);
    }
  });

  test('points go to the side, whichever colour it plays, and count towards the 22', () => {
    const pieces = [black(300, 300), white(-100, 0), white(-150, 0)];
    const sheet = [[{ finish: 'cleared', winner: 0, points: 22 }]];
    const G = {
      ...start({ rules: 'icf', length: 'game', pieces, queen: 'black' }),
      breaker: 1,
      sheet,
    };
    expect(strike(G, pot(G, pieces[0])).sheet[0][1]).toEqual({
      finish: 'cleared',
      winner: 0,
      points: 2,
    });
  });

  test('sixty strokes in a row without a coin draw the board; a coin starts the count again', () => {
    const pieces = [queen(0, 0), white(300, 300), white(-220, 0), black(220, 0)];
    let G = strike(strike(start({ pieces }), TAP), TAP);
    G = strike(G, pot(G, pieces[1]));
    let strokes = 0;
    for (; !outcomeOf(G) && strokes < 99; strokes++) G = strike(G, TAP);
    expect([strokes, outcomeOf(G).draw]).toEqual([60, true]);
  });
});
