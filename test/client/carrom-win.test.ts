import type { Ctx } from 'boardgame.io';
import { describe, expect, test } from 'vitest';
import { bannerFor, slamIn, winAt } from '../../client/games/carrom/drawing/Celebration';
import { startMatch } from '../../games/carrom/setup';
import type { BoardResult, CarromState } from '../../games/carrom/state';

const RACKED = startMatch({ length: 'match' }, 4);

/**
 * The states of play written as a word a stroke: the seat, then `q` if it covers the queen, `x` if
 * the break is still to be made, and `!` if it clears the board.
 */
function statesOf(strokes: string, start = RACKED): CarromState[] {
  const after = strokes.split(' ').map((word) => {
    const seat = Number(word[0]);
    const verdict = {
      queen: word.includes('q') ? 'covered' : null,
      ending: word.includes('!') ? { finish: 'cleared' } : null,
    };
    const last = { move: 'strike', seat, colour: seat % 2 ? 'black' : 'white', verdict };
    return { ...RACKED, breakTries: /[x!]/.test(word) ? 3 : 0, last } as CarromState;
  });
  return [start, ...after];
}

describe('a slam', () => {
  test.for([
    ['0 0q 0!', 'white'],
    ['0x 0 0q!', 'white'],
    ['0 0 1 1q 1!', 'black'],
    ['0 1 2q 2! 1 1q 1!', 'black'],
    ['0 1 2 2q 2!', undefined],
    ['0 1 0q 0!', undefined],
    ['0 1 2 3q 3!', undefined],
    ['0 0q 0 1 1!', undefined],
    ['0 0q 0', undefined],
  ])('after %s is %s', ([strokes, colour]) => {
    expect(slamIn(statesOf(strokes!))).toBe(colour);
  });

  test('needs a break, so a board from a position has none', () => {
    expect(slamIn(statesOf('0q 0!', { ...RACKED, breakTries: 0 }))).toBeUndefined();
  });
});

describe('a win', () => {
  const board = (winner: 0 | 1 | null, points: number): BoardResult => ({
    finish: 'cleared',
    winner,
    points,
  });
  const winWith = (sheet: BoardResult[][], gameover?: unknown) =>
    winAt({
      G: { ...RACKED, sheet, last: { racked: 'next-board' } } as CarromState,
      ctx: { numPlayers: 4, gameover } as Ctx,
    });

  test('of a board goes to its winners, whoever leads', () => {
    expect(winWith([[board(0, 12), board(1, 2)]])).toEqual({ of: 'board', winners: ['1', '3'] });
  });

  test('of a game goes to the leaders, whoever took its last board', () => {
    expect(winWith([[board(0, 12), board(1, 2)], []])).toEqual({ of: 'game', winners: ['0', '2'] });
  });

  test('of the match follows its result, as after a resignation', () => {
    const winners = ['1', '3'];
    expect(winWith([[board(0, 12)]], { winner: '1', winners })).toEqual({ of: 'match', winners });
  });

  test('is not a draw', () => {
    expect([winWith([[board(null, 0)]]), winWith([[]], { draw: true })]).toEqual([
      undefined,
      undefined,
    ]);
  });
});

test.for([
  ['match', '1', 'confetti'],
  ['match', '0', undefined],
  ['match', '02', undefined],
  ['match', '01', 'confetti'],
  ['match', '', 'confetti'],
  ['game', '0', 'lost'],
  ['board', '0', 'lost'],
  ['board', '3', 'won'],
] as const)('a %s won by seats 1 and 3 shows seats "%s" the banner %s', ([of, mine, banner]) => {
  expect(bannerFor({ of, winners: ['1', '3'] }, mine.split(''))).toBe(banner);
});
