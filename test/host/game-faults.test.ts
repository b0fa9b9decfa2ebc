// An author's mistakes are told to the player as the game's, and to the log in full.

import { beforeEach, expect, test } from 'vitest';
import { useHost, watchLog } from './support/control';
import { Careless, HiddenNim, Nim, Tally } from './support/games';
import { post, request } from './support/network';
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

const NOT_JSON = [
  ['infinity', 'Infinity'],
  ['set', 'a Set'],
  ['deck', 'a Deck'],
];

test.for([...NOT_JSON, ['bigint', 'a bigint']])(
  '%s in G fails the setup or the move',
  async ([kind, found]) => {
    const logged = await watchLog();
    const error = `G.best.score is ${found}, which JSON does not keep`;
    const refused = await post('/games/careless/create', { setupData: { start: kind } });
    expect([refused.status, await refused.text()]).toEqual([400, expect.stringContaining(error)]);

    const [person] = (await startMatch(Careless)).people;
    expect(await person.move('keep', kind)).toBe('game-failed');
    expect(person.state.G.best.score).toBe(0);
    // The game has secrets, and a key may be one.
    expect(person.refusals[0].message).toContain(`Part of G.best is ${found}`);
    expect(await logged()).toMatchObject([
      { event: 'setup', error },
      { event: 'move', move: 'keep', error },
    ]);
  },
);

test.for(NOT_JSON)('a permissive host only logs %s in G, once', async ([kind, found]) => {
  await useHost('permissive');
  const logged = await watchLog();
  const { people } = await startMatch(Careless);
  for (let times = 0; times < 3; times++)
    expect(await people[0].move('keep', kind)).toBeUndefined();
  const error = `G.best.score is ${found}, which JSON does not keep`;
  expect(await logged()).toMatchObject([{ move: 'keep', path: 'G.best.score', error }]);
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
  expect([record.status, await record.text()]).toEqual([403, message]);
});

test('with bots: true, a game that lists its moves has bots, and another has none', async () => {
  expect((await tableOf(await create(Tally))).botLevels).toEqual([]);
  const {
    people: [person],
  } = await startMatch(Nim, { bots: { 1: 3 }, setupData: { stones: 5 } });
  // The bot's seed is random, and only a win in one move is found with every seed.
  await person.move('take', 2);
  await until(() => person.state.G.stones < 3);
  expect(person.state.ctx.gameover).toEqual({ winner: '1' });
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
