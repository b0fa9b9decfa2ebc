import { describe, expect, test } from 'vitest';
import { findCard } from '../../client/games';
import { yourRows } from '../../client/match-list/rows';
import { positionLink } from '../../client/match-view/from-position';
import { listedMoves } from '../../client/match-view/listed-moves';
import { parseGameLink } from '../../client/pages/local/game-link';
import { atLevel, nextLevel, withSidesSwapped } from '../../client/pages/local/next-game';
import { LocalSession } from '../../client/session/local-session';
import { resultOf, summarise } from '../../client/storage/game-summary';
import { move } from './bidding';

const load = async (name: string) => ({ card: findCard(name), view: await findCard(name).load() });
const [ringo, carrom] = [await load('ringo'), await load('carrom')];

function open({ card, view }, query: Record<string, string>) {
  const { value: record } = parseGameLink(card, view, query);
  const bots = { cancel() {}, findMove: () => new Promise(() => {}) };
  return new LocalSession({ game: view.game, record, bots, botSeed: '' });
}

/** A match in which the attackers can win by c1-o, after these moves. */
function played(query: Record<string, string>, moves: string) {
  const position = '......../......../...A..../......../..A...D. 1 a';
  const session = open(ringo, { position, ...query });
  for (const written of moves.split(' ')) {
    session.play(
      move(session.history.latest.value.ctx.currentPlayer, 'move', ...written.split('-')),
    );
    expect(session.refusal.value).toBeUndefined();
  }
  session.cursor.jumpToEnd();
  return session;
}

const queryOf = ({ path }) => Object.fromEntries(new URLSearchParams(path.split('?')[1]));

describe('a level in an address', () => {
  test.each([
    ['2.25', 2.25],
    ['1.1', 1.1],
    ['4,5', 4.5],
    ['5.0', 5],
  ])('%s is taken', (level, bot) => {
    expect(open(carrom, { level }).players).toEqual([{}, { bot }]);
  });

  test.each(['0.99', '5.25', '', 'NaN', '0x2', '2e0', '2.2.5'])('%j is refused', (level) => {
    expect(parseGameLink(ringo.card, ringo.view, { level }).error).toMatch(/from 1 to 5/);
  });

  test('a game with levels of its own takes only those', () => {
    const card = { ...ringo.card, botLevels: [1, 2, 3] };
    expect(parseGameLink(card, ringo.view, { level: '2.25' }).error).toMatch(/1, 2, 3/);
    expect(nextLevel(card, { players: [{}, { bot: 1 }] })).toBe(2);
  });
});

test('the next step is the one above, also from between two, and there is none at the top', () => {
  const above = (bot) => nextLevel(ringo.card, { players: [{}, { bot }] });
  expect([1, 2.1, 5, undefined].map(above)).toEqual([1.25, 2.25, undefined, undefined]);
});

test('swapping sides keeps partners together, and a handicap with its player', () => {
  const bot = { bot: 2 };
  const setup = { players: [{}, bot, {}, bot], setupData: { handicap: '5-9' } };
  expect(withSidesSwapped(carrom.view.game, setup)).toEqual({
    players: [bot, {}, bot, {}],
    setupData: { handicap: '9-5' },
  });
});

describe('a link to a position', () => {
  test('from a finished game, it opens the position before the end', () => {
    const session = played({}, 'd3-d2 g1-g2 c1-o');
    const link = positionLink(session, ringo);
    expect(link.isEarlier).toBe(true);
    expect(open(ringo, queryOf(link)).history.latest.value.G.board).toEqual(
      session.history.steps.value[2].G.board,
    );
  });

  test('from the second leg, it opens that leg alone, and says so', () => {
    const session = played({ legs: '2' }, 'c1-o d3-d2');
    const link = positionLink(session, ringo);
    const { board, options } = open(ringo, queryOf(link)).history.latest.value.G;
    expect([link.part, link.isEarlier, options.legs]).toEqual(['Leg 2', false, 1]);
    expect(board).toEqual(session.history.latest.value.G.board);
  });

  test('from a resigned Carrom match, it opens the last position as one board', () => {
    const session = open(carrom, { length: 'match', rules: 'icf' });
    session.resign();
    const link = positionLink(session, carrom);
    expect([link.part, link.isEarlier]).toEqual(['Game 1 · Board 1', false]);
    expect(open(carrom, queryOf(link)).history.latest.value.G).toMatchObject({
      length: 'board',
      rules: 'icf',
    });
  });
});

test('the move list numbers each leg by itself, and a leg’s last move belongs to it', () => {
  const moves = listedMoves(played({ legs: '2' }, 'd3-d2 g1-g2 c1-o d3-d2 g1-g2'), ringo.view);
  expect(moves.map(({ part, number }) => `${part}: ${number}`)).toEqual([
    'Leg 1: 1',
    'Leg 1: 1',
    'Leg 1: 2',
    'Leg 2: 1',
    'Leg 2: 1',
  ]);
});

test.each([
  ['c1-o', [{}, { bot: 2.25 }], false, 'against a bot (step 6) | Attackers | Won'],
  ['c1-o', [{ bot: 2.1 }, {}], false, 'against a bot (level 2.1) | Defenders | Lost'],
  ['c1-o', [{}, {}], false, 'on this device | Attackers won | Finished'],
  ['d3-d2', [{}, { bot: 1 }], false, 'against a bot (step 1) | Attackers | Continue'],
  [
    'd3-d2',
    [{ name: 'Ada' }, { bot: 5 }],
    true,
    'an opened record | \u2068Ada\u2069, a bot (step 17) | Unfinished',
  ],
])('after %s, the history of %j (opened: %s) reads "%s"', (moves, players, review, expected) => {
  const record = { ...played({}, moves).record(), players };
  const [{ who, detail, state }] = yourRows([
    summarise('a', { record, review }, Date.UTC(2020, 2, 3, 12)),
  ]);
  expect(
    [who, detail.replace(/ · Mar\s\d,\s2020$/, ''), state].join(' | ').replaceAll('\u00a0', ' '),
  ).toBe(expected);
});

test('whoever resigns against two bots has lost, though nobody has won', () => {
  const resultWith = (losers: string[]) => {
    const steps = [{ ctx: { gameover: { draw: true, winners: [], losers } } }];
    const record = { game: 'any', players: [{}, { bot: 1 }, { bot: 1 }], steps };
    return resultOf(summarise('a', { record }, 0)!);
  };
  expect([resultWith(['0']), resultWith(['1'])]).toEqual(['lost', 'drawn']);
});

test('the next rung keeps the options, and leaves a set position behind', () => {
  const won = played({ level: '1', neutralLeap: 'true' }, 'c1-o').record();
  const { players, setupData } = atLevel(ringo.card, won, 1.25);
  expect(players[1]).toEqual({ bot: 1.25 });
  expect(setupData).toEqual({ neutralLeap: true });
});
