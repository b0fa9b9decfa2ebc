// Whom a game waits for and who is knocked out, as read from the usual ways of writing a game.

import { ActivePlayers, TurnOrder } from 'boardgame.io/core';
import { expect, test } from 'vitest';
import { Engine, newRecord } from '../../client/session/engine';
import { awaitedSeats, eliminatedSeats } from '../../games/seats';

const moves = { go() {}, fold: ({ events }) => events.pass({ remove: true }) };

/** The position after these seats have each made this move. */
function after(rules, name, movers, numPlayers = 3) {
  const game = { name: 'game', moves, ...rules };
  const record = newRecord(game, { players: Array(numPlayers).fill({}) });
  const engine = new Engine(game, record);
  const play = (step, playerID) => engine.play(step, { type: 'move', name, args: [], playerID });
  return [game, movers.reduce(play, record.steps[0])];
}

const active = (activePlayers, more = {}) => ({ turn: { activePlayers, ...more } });
const TWO_STAGES = { currentPlayer: 'act', others: 'react' };
const onlyFor = (...seats) => ({
  ai: { enumerate: (_G, _ctx, seat) => (seats.includes(seat) ? [{ move: 'go' }] : []) },
});

test.for([
  ['one after another', {}, [], '0'],
  ['all once', active(ActivePlayers.ALL_ONCE), ['1'], '0,2'],
  ['the others, with no count', active(ActivePlayers.OTHERS), [], '1,2'],
  ['all in one stage', active({ all: 'place' }), [], '0,1,2'],
  ['all in one stage, once one has moved', active({ all: 'place' }), ['1'], '0,2'],
  ['all in one stage, for five moves', active({ all: 'place', maxMoves: 5 }), ['1'], '0,1,2'],
  ['open to all', active(ActivePlayers.ALL), [], '0'],
  ['open to all, once the first has moved', active(ActivePlayers.ALL), ['0'], '1,2'],
  ['others may react', active(TWO_STAGES), [], '0'],
  [
    'others may react once',
    active({ ...TWO_STAGES, others: { stage: 'react', maxMoves: 1 } }),
    [],
    '0',
  ],
  ['others must', active({ ...TWO_STAGES, others: { stage: 'react', minMoves: 1 } }), [], '1,2'],
  ['the first has no moves', active(TWO_STAGES, { stages: { act: { moves: {} } } }), [], '1,2'],
  ['enumerate lists moves for one', { ...active({ all: 'place' }), ...onlyFor('2') }, [], '2'],
  [
    'that would tell of a hand',
    { ...active({ all: 'place' }), ...onlyFor('0'), playerView: () => ({}) },
    [],
    '0,1,2',
  ],
  ['the game says', { ...active(TWO_STAGES), table: { awaited: () => [2] } }, [], '2'],
  ['the game names nobody', { ...active(TWO_STAGES), table: { awaited: () => [] } }, [], '0,1,2'],
])('awaited: %s', ([, rules, movers, seats]) => {
  expect(awaitedSeats(...after(rules, 'go', movers)).join()).toBe(seats);
});

test.for([
  ['dropped from the order', {}, 3, '0'],
  ['in a last phase', { phases: { play: { start: true } } }, 3, '0'],
  ['only from a round of bidding', { phases: { bid: { start: true, next: 'bid' } } }, 3, ''],
  ['while the game goes on for one', {}, 2, ''],
  ['never in the order', { turn: { order: TurnOrder.CUSTOM(['0', '1', '2']) } }, 4, '0,3'],
  ['the game says', { table: { eliminated: () => [1, 7] } }, 3, '1'],
])('eliminated: %s', ([, rules, numPlayers, seats]) => {
  expect(eliminatedSeats(...after(rules, 'fold', ['0'], numPlayers)).join()).toBe(seats);
});
