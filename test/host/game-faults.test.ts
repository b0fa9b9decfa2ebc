// An author's mistakes are told to the player as the game's, and to the log in full.

import { beforeEach, expect, test } from 'vitest';
import { useHost, watchLog } from './support/control';
import { Careless, HiddenNim, Nim, Tally } from './support/games';
import { request } from './support/network';
import {
  begunMatch,
  connect,
  create,
  RawSocket,
  startMatch,
  tableOf,
  until,
} from './support/people';

beforeEach(() => useHost('plain'));

test('a move that throws is logged with its name, seat and state', async () => {
  const { match, people } = await begunMatch();
  const logged = await watchLog();
  expect(await people[0].move('crash', 'a secret')).toBe('game-failed');
  expect(people[0].refusals[0].message).toBe(
    `The game failed at "crash". The host's log has the error`,
  );
  expect(await logged()).toEqual([
    {
      level: 'error',
      event: 'move',
      matchID: match.matchID,
      move: 'crash',
      seat: '0',
      stateID: 2,
      error: 'a bug in the game',
      stack: expect.stringContaining('at move'),
    },
  ]);
  expect(await people[0].move('add', 1)).toBeUndefined();
});

test.for([
  ['infinity', 'Infinity'],
  ['set', 'a Set'],
  ['deck', 'a Deck'],
])('%s in G is logged with its path, once', async ([kind, found]) => {
  const logged = await watchLog();
  const error = `G.best.score is ${found}, which JSON does not keep`;
  await create(Careless, { setupData: { start: kind } });
  expect(await logged()).toMatchObject([{ event: 'not-json', move: 'setup', error }]);

  const { people } = await startMatch(Careless);
  for (let times = 0; times < 3; times++)
    expect(await people[0].move('keep', kind)).toBeUndefined();
  expect(await logged()).toMatchObject([{ move: 'keep', path: 'G.best.score', error }]);
});

test('a G that JSON cannot hold at all fails the move', async () => {
  const { people } = await startMatch(Careless);
  const logged = await watchLog();
  expect(await people[0].move('keep', 'bigint')).toBe('game-failed');
  expect(await logged()).toMatchObject([{ path: 'G.best.score' }]);
});

test('a view that fails for spectators sends them away with the cause, and play goes on', async () => {
  const { match, people } = await startMatch(Careless);
  const watcher = await connect(match);
  const logged = await watchLog();
  expect(await people[0].move('deal')).toBeUndefined();
  const message = "The game's playerView fails for spectators, whose playerID is null";
  const refusal = { code: 'game-failed', message, final: true };
  await until(() => watcher.refusals.length > 0);
  expect(watcher.refusals).toMatchObject([refusal]);
  expect(await logged()).toMatchObject([
    { event: 'view', viewer: null, stack: expect.stringContaining('playerView') },
  ]);

  expect((await RawSocket.hello(match)).frames).toMatchObject([refusal]);
  const record = await request(`/api/matches/${match.matchID}/record`);
  expect([record.status, await record.text()]).toEqual([500, message]);
});

test('with bots: true, a game that lists its moves has bots, and another has none', async () => {
  expect((await tableOf(await create(Tally))).botLevels).toEqual([]);
  const {
    people: [person],
  } = await startMatch(Nim, { bots: { 0: 3 }, setupData: { stones: 7 } });
  await until(() => person.state.G.stones === 4);
  await person.move('take', 2);
  await until(() => person.state.ctx.gameover);
  expect(person.state.ctx.gameover).toEqual({ winner: '0' });
});

test('a bot that cannot tell which listed moves are legal tries until one is', async () => {
  const logged = await watchLog();
  for (let times = 0; times < 5; times++) {
    const { people } = await startMatch(HiddenNim, { bots: { 0: 1 }, setupData: { stones: 1 } });
    await until(() => people[0].table.botFault ?? people[0].state.ctx.gameover);
    expect(people[0].table.botFault).toBeUndefined();
  }
  expect((await logged()).filter(({ event }) => event === 'bot')).toEqual([]);
});
