import { expect, test } from 'vitest';
import { Ringo } from '../../games';
import { auction } from './games/auction';
import { cards } from './games/cards';
import { sketch } from './games/sketch';
import { event, move, type Trial } from './games/trial';
import { playScript } from './script';
import { useServers } from './servers';
import { tryOnBoth, Twins } from './twins';

const servers = useServers();

const ringo: Trial = {
  game: Ringo,
  tries: ({ G, ctx, playerID }) => [
    ...Ringo.ai.enumerate(G, ctx, playerID).map(({ args }) => move('move', ...args)),
    move('move', 'a1', 'e5'),
  ],
};

// `takes` and `refuses` prove that the scripts reach what each game is there to try.
test.for([
  {
    trial: cards,
    seats: [1, 2, 3, 4, 5, 6],
    takes: ['draw', 'play', 'bury', 'roll'],
    refuses: ['stale draw', 'play', 'bury'],
  },
  {
    trial: auction,
    seats: [2, 3, 6],
    takes: ['bid', 'stale bid', 'knock', 'sell'],
    refuses: ['bid', 'stale knock', 'sell'],
  },
  {
    trial: sketch,
    seats: [1, 2, 4],
    takes: ['draw', 'label', 'splash', 'undo', 'redo', 'endTurn', 'pass', 'setStage', 'endStage'],
    refuses: ['draw', 'undo', 'redo'],
  },
  { trial: ringo, seats: [2], takes: ['move'], refuses: ['move'] },
])('every client sees the same match of $trial.game.name', async (scenario) => {
  const taken = [];
  const refused = [];
  for (const numPlayers of scenario.seats) {
    const script = await playScript(servers, scenario.trial, numPlayers);
    taken.push(...script.taken);
    refused.push(...script.refused);
  }
  expect(taken).toEqual(expect.arrayContaining(scenario.takes));
  expect(refused).toEqual(expect.arrayContaining(scenario.refuses));
});

test('bids that are sent at the same moment all count', async () => {
  const twins = new Twins(servers, auction.game);
  await twins.both(async (table) => {
    await table.open(6);
    for (let seat = 0; seat < 6; seat++) table.send(seat, move('bid', seat, ''));
    for (const player of table.players) await player.until(() => player.confirmed === 6);
  });
  const outcome = (view) => [view.G, view.ctx.phase, view._stateID];
  expect(twins.host.views().map(outcome)).toEqual(twins.stock.views().map(outcome));
  expect(twins.truth.ctx.phase).toBe('selling');
});

test('chat reaches everyone alike', async () => {
  const twins = new Twins(servers, cards.game);
  await twins.both(async (table) => {
    await table.open(2);
    for (const [seat, payload] of ['Ciao 👋', { emote: ['wave', 2] }].entries()) {
      table.players[seat].client.sendChatMessage(payload);
      for (const player of table.players)
        await player.until(() => player.client.chatMessages[seat]);
    }
  });
  expect(twins.host.views()).toEqual(twins.stock.views());
});

test.for([event('endTurn'), { kind: 'undo' } as const])(
  'on purpose, only the stock server takes %j in a game that did not enable it',
  async (action) => {
    const twins = new Twins(servers, cards.game);
    await twins.both((table) => table.open(2));
    await tryOnBoth(twins, 0, move('draw'));
    const [[onStock], [onHost]] = [twins.stock.players, twins.host.players];
    await twins.both(async (table) => table.send(0, action));
    await onStock.until(() => onStock.confirmed === 2);
    await onHost.until(() => onHost.refusals.length > 0);
    expect(onHost.client.getState()?._stateID).toBe(1);
  },
);

test('on purpose, only this host corrects the mover’s own guess under deltaState', async () => {
  const twins = new Twins(servers, sketch.game);
  await twins.both(async (table) => {
    await table.open(1);
    table.send(0, move('draw', 'line', 1));
    await table.players[0].until(() => table.players[0].confirmed === 1);
  });
  expect(twins.stock.views()[0].ctx.numMoves).toBe(0);
  expect(twins.host.views()[0].ctx).toEqual(twins.truth.ctx);
});
