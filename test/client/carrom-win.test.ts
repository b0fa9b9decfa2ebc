import type { Ctx } from 'boardgame.io';
import { describe, expect, test } from 'vitest';
import { announceWin, praise, slamIn, winAt } from '../../client/games/carrom/drawing/Celebration';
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

  test('is praised', () => {
    const steps = statesOf('0 0q 0!').map((G) => ({ G, ctx: {} as Ctx }));
    expect([praise(steps), praise(steps.slice(0, -1))]).toEqual([
      'White slam! Every coin and the queen, in the first turn',
      undefined,
    ]);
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

  test('of the match is left to the page', () => {
    const winners = ['1', '3'];
    expect(winWith([[board(0, 12)]], { winner: '1', winners })).toBeUndefined();
  });

  test('is not a draw', () => {
    expect([winWith([[board(null, 0)]]), winWith([[]], { draw: true })]).toEqual([
      undefined,
      undefined,
    ]);
  });
});

test.for([
  ['game', '0', { title: 'Game lost' }],
  ['board', '02', { title: 'Board lost' }],
  ['board', '3', { title: 'You win the board', festive: false }],
  ['game', '1', { title: 'You win the game', festive: true }],
  ['game', '01', { title: 'Game won', detail: 'P1 · P3', festive: true }],
  ['board', '', { title: 'Board won', detail: 'P1 · P3', festive: false }],
] as const)('a %s won by seats 1 and 3 shows seats "%s" the banner %o', ([of, mine, banner]) => {
  const screen = { mySeats: mine.split(''), nameOf: (seat: string) => `P${seat}` };
  expect(announceWin({ of, winners: ['1', '3'] }, screen)).toEqual(banner);
});
