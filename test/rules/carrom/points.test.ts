import { describe, expect, test } from 'vitest';
import { Carrom } from '../../../games';
import { carromStrategy } from '../../../games/carrom/bot/strategy';
import { checkMove } from '../../../games/carrom/checks';
import { countOf } from '../../../games/carrom/geometry';
import { parseState } from '../../../games/carrom/parse-state';
import { leave, strike } from '../../../games/carrom/play';
import { gainOf, POINTS_GAME, pointsLeft, pointsOf } from '../../../games/carrom/points';
import { makePosition, parsePosition } from '../../../games/carrom/position-text';
import { KIND_BY_LETTER } from '../../../games/carrom/rack';
import { outcomeOf } from '../../../games/carrom/rulebook';
import { seededRandom } from '../../../games/random';
import { black, clientWith, FOUL, pot, queen, start, TAP, white } from './helpers';

const kindsOf = (letters) => [...letters].map((letter) => KIND_BY_LETTER[letter] ?? 'striker');

/** What each seat has won, in letters: `won('wb', '', 'q')`. */
const won = (...seats) =>
  seats.flatMap((letters, seat) => kindsOf(letters).map((kind) => ({ kind, seat })));

const points = (setup = {}, numPlayers = 2) => start({ rules: 'points', ...setup }, numPlayers);

const COINS = [white(-60, 0), black(60, 0)];
const UP = { pieces: [...COINS, queen(0, 0)] };
const PENDING = { pieces: COINS, queen: 'pending' };
const ALONE = { pieces: [queen(0, 0)] };

describe('a stroke', () => {
  test.each([
    // What falls (s is the striker), the table, the shooter's pieces before and after, turn, queen.
    ['', UP, '', '', 'passes', 'on-table'],
    ['b', UP, '', 'b', 'keeps', 'on-table'],
    ['wb', UP, 'w', 'wwb', 'keeps', 'on-table'],
    ['q', UP, '', '', 'keeps', 'pending'],
    ['qb', UP, '', 'bq', 'keeps', 'covered'],
    ['w', PENDING, '', 'wq', 'keeps', 'covered'],
    ['', PENDING, 'b', 'b', 'passes', 'on-table'],
    ['q', ALONE, '', 'q', 'keeps', 'covered'],
    ['s', UP, '', '', 'passes', 'on-table'],
    ['s', UP, 'wbw', 'ww', 'passes', 'on-table'],
    ['bs', UP, 'w', '', 'passes', 'on-table'],
    ['qws', UP, '', '', 'passes', 'on-table'],
    ['ws', PENDING, 'bb', 'b', 'passes', 'on-table'],
    ['qs', ALONE, '', '', 'passes', 'on-table'],
    ['s', { pieces: COINS, queen: 'covered' }, 'q', 'q', 'passes', 'covered'],
  ])('that pockets "%s" (row %#)', (letters, table, before, after, turn, queenAfter) => {
    const G = points({ ...table, won: won(before) });
    const shot = { fell: kindsOf(letters), touched: true };
    const verdict = POINTS_GAME.judge(G, shot);
    const next = { ...G, ...POINTS_GAME.record(G, shot, verdict) };
    expect([next.won, verdict.turn, next.queen]).toEqual([won(after), turn, queenAfter]);
    expect(gainOf(shot, verdict)).toBe(pointsOf(next)[0] - pointsOf(G)[0]);
  });

  test('that is a foul puts the cheapest coin back by itself', () => {
    const G = strike(points({ ...UP, won: won('wb', 'bb') }), FOUL);
    expect([countOf(G.pieces, 'black'), G.placings, pointsOf(G)]).toEqual([2, [], [20, 20]]);
  });

  test.each([2, 3, 4])('passes the turn anticlockwise among %i, also at the break', (count) => {
    const client = clientWith({ rules: 'points' }, count);
    for (let stroke = 1; stroke <= count; stroke++) {
      client.moves.strike(TAP);
      expect(client.getState().ctx.currentPlayer).toBe(`${stroke % count}`);
    }
  });
});

describe('with no room for the striker', () => {
  const wall = Array.from({ length: 8 }, (_, index) => black(-227.5 + 65 * index, 252.6));
  const setup = { pieces: [...wall, white(99, 0)], queen: 'pending', won: won('ww', 'b', 'w') };

  test.each([
    ['a stroke', () => strike(points({ ...setup, shooter: 1 }, 3), TAP), 10],
    ['a player leaves', () => leave(points({ ...setup, shooter: 1 }, 3), 1), 10],
    ['the setup', () => points({ ...setup, shooter: 2 }, 3), 9],
  ])('after %s, the scores and the turn stay', (_, reach, pieces) => {
    const G = reach();
    expect([pointsOf(G), G.shooter, G.pieces.length]).toEqual([[40, 10, 20], 2, pieces]);
    expect(checkMove(G, { name: 'strike', args: [TAP] })).toBeUndefined();
    expect(parseState(G, 3)).toEqual({ value: G });
  });
});

describe('the game ends', () => {
  const potted = (rest, setup, numPlayers) => {
    const coin = white(200, 150);
    const G = points({ pieces: [coin, ...rest], queen: 'covered', ...setup }, numPlayers);
    expect(outcomeOf(G)).toBeUndefined();
    return outcomeOf(strike(G, pot(G, coin)));
  };

  test('at the target, if there is one', () => {
    const setup = { won: won('qwb', 'wwww') };
    expect(potted(COINS, setup)).toBeUndefined();
    expect(potted(COINS, { ...setup, target: 100 })).toEqual({
      winner: '0',
      winners: ['0'],
      reason: 'target',
      points: [100, 80],
    });
  });

  test('once the leader cannot even be equalled', () => {
    expect(potted(COINS, { won: won('b') })).toBeUndefined();
    expect(potted(COINS, { won: won('w') })).toMatchObject({ winner: '0', reason: 'out-of-reach' });
    expect(outcomeOf(points({ ...PENDING, won: won('', 'wwww') }))).toBeUndefined();
  });

  test('with the table empty, in a draw among those who share the lead', () => {
    expect(potted([], { won: won('', 'b', 'bb') }, 3)).toEqual({
      draw: true,
      winners: [],
      losers: ['1'],
      reason: 'table-empty',
      points: [20, 10, 20],
    });
  });

  test('when nobody pockets anything for long', () => {
    const G = { ...points({ ...UP, won: won('', 'b') }), idleStrokes: 59 };
    expect(outcomeOf(strike(G, TAP))).toMatchObject({ winner: '1', reason: 'stalled' });
  });
});

describe('a player who leaves', () => {
  test('is skipped, and gives back a queen that they had to cover', () => {
    const G = leave(points(PENDING, 3), 0);
    expect([G.shooter, G.queen, countOf(G.pieces, 'queen')]).toEqual([1, 'on-table', 1]);
    expect(strike(strike(G, TAP), TAP).shooter).toBe(1);
  });

  test('cannot win, whatever their score', () => {
    const G = points({ pieces: COINS, queen: 'covered', won: won('ww', 'q', '') }, 3);
    expect(outcomeOf(leave(G, 1))).toMatchObject({ winner: '0', points: [40, 50, 0] });
    expect(outcomeOf(leave(leave(G, 1), 0))).toMatchObject({ winner: '2', reason: 'last-player' });
  });

  test('does so by a move, which the colour game refuses', () => {
    const client = clientWith({ rules: 'points' }, 3);
    client.moves.leave();
    expect(Carrom.table.eliminated(client.getState())).toEqual([0]);
    expect(checkMove(start(), { name: 'leave', args: [] }).code).toBe('cannot-leave');
  });
});

test.each([
  [{}, 3, 'or 3 with rules: points, not 3'],
  [{ rules: 'points' }, 5, 'not 5'],
  [{ target: 100 }, 2, 'target: 100 goes only with rules: points'],
  [{ ...UP, shooter: 1 }, 2, 'goes only with rules: points'],
  [{ rules: 'points', target: 55 }, 2, 'target must be'],
  [{ rules: 'points', length: 'game' }, 2, 'cannot have length: game'],
  [{ rules: 'points', handicap: '9-7' }, 2, 'cannot have handicap: 9-7'],
  [{ rules: 'points', ...UP, dues: { white: 1 } }, 2, 'cannot have dues'],
  [{ rules: 'points', won: won('w') }, 2, 'won goes only with pieces'],
  [{ rules: 'points', ...UP, won: won('', '', 'w') }, 2, 'no seat 2'],
  [{ rules: 'points', ...UP, won: won('q') }, 2, 'only if covered'],
  [{ rules: 'points', ...UP, won: won('wwwwwwwww') }, 2, 'at most 9 coins'],
  [{ rules: 'points', ...UP, out: [0] }, 3, 'must not be out'],
])('%j is refused for %i', (setup, numPlayers, message) => {
  expect(Carrom.validateSetupData(setup, numPlayers)).toContain(message);
});

test.each([2, 3, 4])('a game of %i bots loses no point, and each state reads back', (count) => {
  const random = seededRandom(count);
  const essence = (state) => [makePosition(state), pointsOf(state), state.queen, state.out];
  let G = points({}, count);
  for (let stroke = 0; !outcomeOf(G); stroke++) {
    const copy = start(parsePosition(makePosition(G)).value, count);
    expect(essence(copy)).toEqual(essence(G));
    const { args } = carromStrategy({ G }, { level: 2, random });
    G = count === 4 && stroke === 9 ? leave(G, 2) : strike(G, args[0]);
    expect(pointsOf(G).reduce((sum, score) => sum + score, pointsLeft(G))).toBe(320);
    expect(parseState(JSON.parse(JSON.stringify(G)), count)).toEqual({ value: G });
  }
});

test('a bot takes the more valuable of two equal pots, and any that wins', () => {
  const potBy = (pieces, setup) => {
    const G = points({ pieces, queen: 'covered', ...setup });
    const { args } = carromStrategy({ G }, { level: 2, random: seededRandom(1), steady: true });
    return strike(G, args[0]);
  };
  for (const x of [-300, 300]) {
    const pieces = [white(x, 300), black(-x, 300), white(0, 354), black(40, 354)];
    expect(potBy(pieces).last.fell[0]).toBe('white');
  }
  const needsTen = { target: 100, won: won('wwwwb', 'wwww') };
  expect(outcomeOf(potBy([white(0, 340), black(300, 300)], needsTen)).winner).toBe('0');
});
