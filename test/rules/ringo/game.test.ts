import { Client } from 'boardgame.io/client';
import { CreateGameReducer, InitializeGame } from 'boardgame.io/internal';
import { Local } from 'boardgame.io/multiplayer';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Ringo } from '../../../games';
import { countToBeat, outcomeOf, seatToMove } from '../../../games/ringo/match';
import { after, anySetup, clientWith, gameWith, position, randomMatch, start } from './helpers';

const FAIR = { legs: 2, position: position('c1 d2', 'f2 e3', 'attackers', 0) };
const LEGS = {
  'a win in 3': 'c1-o e3-e4 d2-d1 e4-e5 d1-o',
  'a win in 4': 'c1-o e3-e4 d2-c2 e4-e5 c2-c1 e5-e4 c1-o',
  'a loss in 1': 'd2-e2 f2xd2',
  'a loss in 2': 'c1-b1 e3-e4 d2-e2 f2xd2',
  'a draw': 'c1-b1 e3-e4 b1-c1 e4-e3 c1-b1 e3-e4 b1-c1 e4-e3',
};

function playOn(client, written) {
  for (const move of written.split(' ')) client.moves.move(...move.split(/[-x]/));
  return client.getState();
}

afterEach(() => vi.restoreAllMocks());

describe('the fair match', () => {
  test.each([
    ['a win in 3', 'a win in 4', { winner: '0', reason: 'fewer-moves' }],
    ['a win in 4', 'a win in 3', { winner: '1', reason: 'fewer-moves' }],
    ['a loss in 1', 'a loss in 2', { winner: '1', reason: 'fewer-moves' }],
    ['a loss in 2', 'a loss in 1', { winner: '0', reason: 'fewer-moves' }],
    ['a win in 3', 'a win in 3', { draw: true, reason: 'equal-moves' }],
    ['a win in 4', 'a loss in 1', { winner: '0', reason: 'points' }],
    ['a win in 4', 'a draw', { winner: '0', reason: 'points' }],
    ['a draw', 'a win in 4', { winner: '1', reason: 'points' }],
    ['a draw', 'a loss in 2', { winner: '0', reason: 'points' }],
    ['a draw', 'a draw', { draw: true, reason: 'both-drawn' }],
  ])('%s and then %s for the attackers is %j', (first, second, gameover) => {
    const client = clientWith(FAIR);
    expect(client.getState().ctx).toMatchObject({ phase: 'firstLeg', currentPlayer: '0' });
    expect(playOn(client, LEGS[first]).ctx).toMatchObject({
      phase: 'secondLeg',
      currentPlayer: '1',
    });
    expect(playOn(client, LEGS[second]).ctx.gameover).toEqual(gameover);
  });

  test('the second leg starts afresh, and keeps the end of the first for boards to show', () => {
    const G = after(start(FAIR), LEGS['a win in 3']);
    expect(G).toMatchObject({ board: start(FAIR).board, plies: 0, lastMove: { from: 'd1' } });
    expect(G.finishedLegs).toMatchObject([{ winner: 'attackers', moves: 3, board: { castle: 2 } }]);
    expect(countToBeat(G)).toEqual({ side: 'attackers', moves: 3 });
    expect([start(FAIR), G, after(G, 'c1-o')].map((state) => Ringo.table.playoutMs(state))).toEqual(
      [0, 2500, 0],
    );
  });

  test('two online clients follow the change of legs', () => {
    const game = gameWith(FAIR);
    const multiplayer = Local();
    const clients = ['0', '1'].map((playerID) =>
      Client({ game, multiplayer, playerID, debug: false }),
    );
    for (const client of clients) client.start();
    for (const move of `${LEGS['a loss in 1']} ${LEGS['a loss in 2']}`.split(' ')) {
      playOn(clients[clients[0].getState().ctx.currentPlayer], move);
    }
    for (const client of clients) {
      expect(client.getState().ctx.gameover).toEqual({ winner: '1', reason: 'fewer-moves' });
      client.stop();
    }
  });
});

test('a position with the defenders to move starts with seat 1', () => {
  const client = clientWith({ position: position('b5 c5', 'b1', 'defenders') });
  expect(client.getState().ctx.currentPlayer).toBe('1');
});

test('an illegal move changes nothing, and checkMove says why', () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const client = clientWith({});
  const before = client.getState();
  expect(playOn(client, 'b5-b3')).toMatchObject({ G: before.G, ctx: before.ctx });
  const check = (...args) => Ringo.table.checkMove(before, { name: 'move', args });
  expect(check('b5', 'b3').code).toBe('no-enemy-to-jump');
  expect(check().code).toBe('unknown-cell');
  expect(check('b5', 'b4')).toBeUndefined();
  expect(client.events).toEqual({});
});

const action = ({ from, to }, playerID) => ({
  type: 'MAKE_MOVE',
  payload: { type: 'move', args: [from, to], playerID },
});

test('a client that waits for the server cannot move for its opponent', () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const optimistic = CreateGameReducer({ game: Ringo, isClient: true });
  const moved = optimistic(InitializeGame({ game: Ringo }), action({ from: 'b5', to: 'b4' }, '0'));
  expect(moved.ctx.currentPlayer).toBe('0');
  expect(optimistic(moved, action({ from: 'b1', to: 'b2' }, '0')).G).toEqual(moved.G);
});

test('in any match the server, an optimistic client and the pure rules agree', () => {
  const server = CreateGameReducer({ game: Ringo });
  const optimistic = CreateGameReducer({ game: Ringo, isClient: true });
  fc.assert(
    fc.property(anySetup, fc.nat(), (setupData, seed) => {
      let state = InitializeGame({ game: Ringo, numPlayers: 2, setupData });
      for (const G of randomMatch(setupData, seed).slice(1)) {
        const move = action(G.lastMove, seatToMove(state.G));
        expect(Ringo.ai.enumerate(state.G)).toContainEqual({
          move: 'move',
          args: move.payload.args,
        });
        expect(optimistic(state, move).G).toEqual(G);
        state = server(state, move);
        expect(state.G).toEqual(G);
      }
      expect(state.ctx.gameover).toEqual(outcomeOf(state.G));
      expect(state.ctx.gameover).toBeDefined();
    }),
    { seed: 1, numRuns: 4 },
  );
});

test('G stays small, plain JSON, and accounts for every piece', () => {
  fc.assert(
    fc.property(anySetup, fc.nat(), (setupData, seed) => {
      for (const G of randomMatch(setupData, seed)) {
        const { attackers, defenders, castle } = G.board;
        expect(new Set([...attackers, ...defenders]).size).toBe(
          attackers.length + defenders.length,
        );
        expect(attackers.length + castle + G.lost.attackers).toBe(setupData.attackers);
        expect(defenders.length + G.lost.defenders).toBe(4);
        expect(JSON.parse(JSON.stringify(G))).toStrictEqual(G);
        expect(JSON.stringify(G).length).toBeLessThan(1600);
      }
    }),
    { seed: 2, numRuns: 15 },
  );
});
