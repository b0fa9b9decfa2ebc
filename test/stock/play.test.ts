import { expect, test } from 'vitest';
import { Ringo } from '../../games';
import { socketIOTestServer } from '../../lab/harness/test-server';
import { auction } from './games/auction';
import { cards } from './games/cards';
import { sketch } from './games/sketch';
import { event, move, type TestGame } from './games/test-game';
import { playScript } from './script';
import { useServers } from './servers';
import { tryOnBoth, MatchPair, mixedTestServer } from './match-pair';

const servers = useServers();

const ringo: TestGame = {
  game: Ringo,
  candidates: ({ G, ctx, playerID }) => [
    ...Ringo.ai.enumerate(G, ctx, playerID).map(({ args }) => move('move', ...args)),
    move('move', 'a1', 'e5'),
  ],
};

// `takes` and `refuses` list what the scripts must have had accepted and refused, which proves
// that they reach each game's features.
test.for([
  {
    testGame: cards,
    seats: [1, 2, 3, 4, 5, 6],
    takes: ['draw', 'play', 'bury', 'roll'],
    refuses: ['stale draw', 'play', 'bury'],
  },
  {
    testGame: auction,
    seats: [2, 3, 6],
    takes: ['bid', 'stale bid', 'knock', 'sell'],
    refuses: ['bid', 'stale knock', 'sell'],
  },
  {
    testGame: sketch,
    seats: [1, 2, 4],
    takes: ['draw', 'label', 'splash', 'undo', 'redo', 'endTurn', 'pass', 'setStage', 'endStage'],
    refuses: ['draw', 'undo', 'redo'],
  },
  { testGame: ringo, seats: [2], takes: ['move'], refuses: ['move'] },
])('every client sees the same match of $testGame.game.name', async (scenario) => {
  const taken = [];
  const refused = [];
  for (const numPlayers of scenario.seats) {
    const script = await playScript(servers, scenario.testGame, numPlayers);
    taken.push(...script.taken);
    refused.push(...script.refused);
  }
  expect(taken).toEqual(expect.arrayContaining(scenario.takes));
  expect(refused).toEqual(expect.arrayContaining(scenario.refuses));
});

test.for([
  { testGame: cards, numPlayers: 3, clients: socketIOTestServer },
  { testGame: cards, numPlayers: 4, clients: mixedTestServer },
  { testGame: auction, numPlayers: 3, clients: mixedTestServer },
  { testGame: sketch, numPlayers: 2, clients: socketIOTestServer },
  { testGame: ringo, numPlayers: 2, clients: mixedTestServer },
])(
  'SocketIO clients see the same match of $testGame.game.name for $numPlayers',
  async ({ testGame, numPlayers, clients }) => {
    const { taken, refused } = await playScript(servers, testGame, numPlayers, clients);
    expect(Math.min(taken.size, refused.size)).toBeGreaterThan(0);
  },
);

test('bids that are sent at the same moment all count', async () => {
  const pair = new MatchPair(servers, auction.game);
  await pair.both(async (match) => {
    await match.open(6);
    for (let seat = 0; seat < 6; seat++) match.send(seat, move('bid', seat, ''));
    for (const player of match.players) await player.until(() => player.confirmed === 6);
  });
  const outcome = (view) => [view.G, view.ctx.phase, view._stateID];
  expect(pair.host.views().map(outcome)).toEqual(pair.stock.views().map(outcome));
  expect(pair.stockState.ctx.phase).toBe('selling');
});

test('chat reaches everyone alike', async () => {
  const pair = new MatchPair(servers, cards.game, mixedTestServer);
  await pair.both(async (match) => {
    await match.open(2);
    for (const [seat, payload] of ['Ciao 👋', { emote: ['wave', 2] }].entries()) {
      match.players[seat].client.sendChatMessage(payload);
      for (const player of match.players)
        await player.until(() => player.client.chatMessages[seat]);
    }
  });
  expect(pair.host.views()).toEqual(pair.stock.views());
});

test.for([event('endTurn'), { kind: 'undo' } as const])(
  'both take %j in a game that says nothing of it',
  async (action) => {
    const pair = new MatchPair(servers, cards.game);
    await pair.both((match) => match.open(2));
    await tryOnBoth(pair, 0, move('draw'));
    await pair.both(async (match) => {
      match.send(0, action);
      for (const player of match.players) await player.until(() => player.confirmed === 2);
    });
    expect(pair.host.views()).toEqual(pair.stock.views());
  },
);

test('on purpose, only this host corrects the mover’s optimistic state under deltaState', async () => {
  const pair = new MatchPair(servers, sketch.game);
  await pair.both(async (match) => {
    await match.open(1);
    match.send(0, move('draw', 'line', 1));
    await match.players[0].until(() => match.players[0].confirmed === 1);
  });
  expect(pair.stock.views()[0].ctx.numMoves).toBe(0);
  expect(pair.host.views()[0].ctx).toEqual(pair.stockState.ctx);
});
