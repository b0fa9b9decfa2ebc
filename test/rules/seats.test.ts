// Whom a game waits for and who is knocked out, as read from the usual ways of writing a game.

import { ActivePlayers, INVALID_MOVE, TurnOrder } from 'boardgame.io/core';
import { expect, test } from 'vitest';
import { Engine, newRecord } from '../../client/session/engine';
import { eliminatedSeats } from '../../protocol/eliminated';

const moves = {
  /** Once for each seat. */
  go({ G, playerID }) {
    if (G.gone[playerID]) return INVALID_MOVE;
    G.gone[playerID] = true;
  },
  /** The same, in rounds that do not end the turn. */
  pick({ G, ctx, playerID }) {
    if (G.gone[playerID]) return INVALID_MOVE;
    G.gone[playerID] = true;
    if (Object.keys(G.gone).length === ctx.numPlayers) G.gone = {};
  },
  place: ({ G, playerID }) => void (G.gone[playerID] = true),
  ready: ({ G, playerID }) => void (G.gone[playerID] = 'ready'),
  say: ({ G }) => void G.chat.push('hello'),
  end: ({ events }) => events.endTurn(),
  ask: ({ events }) => events.setActivePlayers({ currentPlayer: 'offer', others: 'reply' }),
  fold: ({ events }) => events.pass({ remove: true }),
};

/** The steps of a match in which each of these is played: a seat, with a move's name unless that is `go`. */
function played(rules, plays, numPlayers = 3) {
  const game = { name: 'game', setup: () => ({ gone: {}, chat: [] }), moves, ...rules };
  const { steps, ...match } = newRecord(game, { players: Array(numPlayers).fill({}) });
  const engine = new Engine(game, match);
  for (const play of plays) {
    const [playerID, name = 'go'] = play.split(' ');
    steps.push(engine.play(steps.at(-1), { type: 'move', name, args: [], playerID }));
  }
  return { game, engine, steps };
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
  ['open to all, after a chat', active(ActivePlayers.ALL), ['1 say', '0 say'], '0'],
  ['open to all, after a chat and a move', active(ActivePlayers.ALL), ['1 say', '0'], '1,2'],
  ['open to all, and played in turns', active(ActivePlayers.ALL), ['1 say', '0 end', '1'], '1'],
  [
    'open to all, in a second round',
    active(ActivePlayers.ALL),
    ['0 pick', '1 pick', '2 pick', '0 pick', '2 pick'],
    '1',
  ],
  [
    'all in one stage, once the quickest is ready',
    active({ all: 'place' }),
    ['0 ready', '1 place', '2 place', '2 ready'],
    '1',
  ],
  ['a move asks the others', {}, ['0 ask'], '1,2'],
  ['they have all replied', {}, ['0 ask', '1', '2'], '0'],
  ['they could reply all along', active({ ...TWO_STAGES, others: 'reply' }), ['0 ask'], '0'],
  ['the first is waiting', active({ currentPlayer: 'waiting', others: 'defend' }), [], '1,2'],
  [
    'the first can only chat',
    active(TWO_STAGES, { stages: { act: { moves: { say: moves.say } }, react: { moves } } }),
    [],
    '1,2',
  ],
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
])('awaited: %s', ([, rules, plays, seats]) => {
  const { engine, steps } = played(rules, plays);
  expect(engine.awaitedAfter(steps).join()).toBe(seats);
});

test.for([
  ['dropped from the order', {}, 3, '0'],
  ['in a last phase', { phases: { play: { start: true } } }, 3, '0'],
  ['only from a round of bidding', { phases: { bid: { start: true, next: 'bid' } } }, 3, ''],
  [
    'from a hand that a move ends',
    {
      phases: { bet: { start: true, moves: { ...moves, show: (c) => c.events.setPhase('bet') } } },
    },
    3,
    '',
  ],
  [
    'from a phase, in a game that the last one wins',
    {
      phases: { play: { start: true, next: 'play' } },
      endIf: ({ ctx }) => ctx.playOrder.length === 1 && { winner: ctx.playOrder[0] },
    },
    3,
    '0',
  ],
  ['while the game goes on for one', {}, 2, ''],
  ['never in the order', { turn: { order: TurnOrder.CUSTOM(['0', '1', '2']) } }, 4, '0,3'],
  ['the game says', { table: { eliminated: () => [1, 7] } }, 3, '1'],
])('eliminated: %s', ([, rules, numPlayers, seats]) => {
  const { game, steps } = played(rules, ['0 fold'], numPlayers);
  expect(eliminatedSeats(game, steps.at(-1)).join()).toBe(seats);
});

const SEATS = ['0', '1', '2', '3'];
const lastOf = (seats) => seats.length === 1 && { winner: seats[0] };
const lastWith = (test) => ({ endIf: ({ G }) => lastOf(SEATS.filter((seat) => test(G, seat))) });
const lives = { lives: [2, 0, 1, 0] };
const skipping = (test) => {
  const next = ({ G, ctx }) =>
    [1, 2, 3].map((ahead) => (ctx.playOrderPos + ahead) % 4).find((seat) => test(G, seat));
  return { ...lastWith(test), turn: { order: { first: () => 0, next } } };
};
const soleLeader = ({ G }) => lastOf(SEATS.filter((id) => G.score[id] === Math.max(...G.score)));

test.for([
  ['flags', { alive: [true, false, true, true] }, lastWith((G, id) => G.alive[id]), '1'],
  ['lives', lives, skipping((G, id) => G.lives[id] > 0), '1,3'],
  [
    'players',
    { players: { 0: { hp: 1 }, 1: { hp: 2 }, 2: { hp: 0 }, 3: { hp: 1 } } },
    skipping((G, id) => G.players[id].hp > 0),
    '2',
  ],
  [
    'a flag of a player',
    { players: [{}, { out: true }, {}, {}] },
    lastWith((G, id) => !G.players[id].out),
    '1',
  ],
  ['a score behind two that are tied', { score: [3, 3, 2, 1] }, { endIf: soleLeader }, ''],
  ['a list of the dead', { dead: ['3'] }, lastWith((G, id) => !G.dead.includes(id)), '3'],
  ['a list of the living', { in: [0, 1, 3] }, { endIf: ({ G }) => lastOf(G.in) }, '2'],
  [
    'a fold, which ends no match',
    { folded: [false, true, false, false], chips: [5, 1, 5, 5] },
    lastWith((G, id) => G.chips[id] > 0),
    '',
  ],
  [
    'those who are home, of whom the first wins',
    { home: ['1'] },
    { endIf: ({ G }) => G.home.length === 3 && { winner: '1' } },
    '',
  ],
  ['a secret', lives, { ...skipping((G, id) => G.lives[id] > 0), playerView: () => ({}) }, ''],
])('eliminated, as G notes it by %s', ([, G, rules, seats]) => {
  const { game, steps } = played({ setup: () => G, ...rules }, [], 4);
  expect(eliminatedSeats(game, steps[0]).join()).toBe(seats);
});
