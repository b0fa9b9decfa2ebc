import { Client } from 'boardgame.io/client';
import { describe, expect, test, vi } from 'vitest';
import { WorkerTransport } from '../../client/transport';
import { hostControl, DAY_MS, restart, freezeTime } from './support/control';
import { Sketch, Tally } from './support/games';
import {
  connect,
  create,
  join,
  Person,
  flushAll,
  startMatch,
  until,
  RawSocket,
} from './support/people';

/** What a client that connects now is told, which is the host's own state. */
const hostStateFor = async ({ seat }: Person) => (await connect(seat)).state;

test('a move shows at once, and is undone when the host refuses it', async () => {
  const [ada] = (await startMatch(Tally)).people;
  ada.client.moves.add(5, 'x'.repeat(20_000));
  expect(ada.state.G.total).toBe(5);
  await until(() => ada.refusals.length > 0);
  expect(ada.refusals).toMatchObject([{ code: 'too-large', final: false }]);
  expect(ada.state).toEqual(await hostStateFor(ada));
  expect(await ada.move('add', 1)).toBeUndefined();
});

test('quick moves in a row lose no log entry', async () => {
  const [ada] = (await startMatch(Sketch)).people;
  for (const stroke of ['a', 'b', 'c']) ada.client.moves.draw(stroke);
  await flushAll(ada);
  expect(ada.state.log).toHaveLength(3);
  expect(ada.state).toEqual(await hostStateFor(ada));
});

test('a move made offline leaves the board, and is never sent', async () => {
  const [ada] = (await startMatch(Tally)).people;
  ada.socket.cut();
  expect(ada.state.isConnected).toBe(false);
  ada.client.moves.add(5);
  await until(() => ada.refusals.length > 0);
  expect([ada.refusals[0].code, ada.state.G.total]).toEqual(['offline', 0]);

  ada.socket.state = 'up';
  await flushAll(await ada.connected());
  expect(ada.connections).toEqual(['connecting', 'open', 'lost', 'open']);
  expect(ada.state).toMatchObject({ _stateID: 0, G: { total: 0 }, isConnected: true });
});

test('after a restart the next move arrives without a reload', async () => {
  const { match, people } = await startMatch(Tally);
  const [ada, bob] = people;
  await ada.move('add', 1);
  await restart(match);
  await until(() => people.every(({ connections }) => connections.includes('lost')));
  await Promise.all(people.map((person) => person.connected()));
  await bob.move('add', 2);
  await until(() => ada.state.G.total === 3);
  expect(ada.state).toEqual(await hostStateFor(ada));
});

test('a half-open socket is noticed, reported and replaced', async () => {
  const match = await create(Tally);
  const ada = await connect(await join(match), { heartbeatMs: 100 });
  ada.socket.state = 'stalled';
  ada.client.moves.add(5);
  await until(() => ada.connections.at(-1) === 'lost');
  expect(ada.state.G.total).toBe(0);
  ada.socket.state = 'up';
  await ada.connected();
  expect(ada.state.isConnected).toBe(true);
});

test('a final refusal is reported once and not retried', async () => {
  const match = await create(Tally);
  const eve = new Person({ ...match, playerID: '0', credentials: 'guess' });
  await until(() => eve.connections.at(-1) === 'closed');
  // A client that does retry has come back twice by the time this is over.
  const ada = await connect(await join(match));
  for (let drop = 0; drop < 2; drop++) {
    ada.socket.cut();
    ada.socket.state = 'up';
    await ada.connected();
  }
  expect(eve.refusals).toEqual([
    { code: 'bad-credentials', message: 'Invalid credentials', final: true },
  ]);
  expect(eve.socket.urls).toHaveLength(1);
});

test('a close is answered, and a heartbeat too', async () => {
  const raw = await RawSocket.hello(await create(Tally));
  expect(await raw.ask('ping')).toBe('pong');
  raw.close();
  await until(() => raw.closeCode);
  expect(raw.closeCode).toBe(1000);
});

test("the host's time is right on a device whose clock is wrong, and when that jumps", async () => {
  const hostTime = Date.now() + DAY_MS;
  await hostControl().setTime(hostTime);
  const { transport } = await connect(await create(Tally));
  expect(Math.round((transport.serverNow() - hostTime) / 600_000)).toBeCloseTo(0);
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  expect(Math.round((transport.serverNow() - hostTime) / 600_000)).toBeCloseTo(0);
});

test('a device that slept asks the time again', async () => {
  const { transport } = await connect(await create(Tally), { heartbeatMs: 100 });
  const later = await freezeTime();
  await until(() => transport.serverNow() >= later);
  expect(transport.serverNow()).toBeLessThan(later + 600_000);
});

describe('the debug panel', () => {
  const restore = ({ client, state }: Person) =>
    client.store.dispatch({
      type: 'SYNC',
      state: { ...state, G: { total: 99 }, _stateID: 50 },
      clientOnly: true,
    });

  test.each([
    ['reset', ({ client }: Person) => client.reset()],
    ['restore', restore],
  ])('cannot %s an online client', async (_, tamper) => {
    const [ada] = (await startMatch(Tally)).people;
    await ada.move('add', 1);
    const before = ada.state;
    tamper(ada);
    await flushAll(ada);
    expect(ada.state).toEqual(before);
    expect(ada.client.getInitialState()._stateID).toBe(0);
  });

  test('is overruled by the next move where the client has no enhancer', async () => {
    const { people } = await startMatch(Tally);
    const ada = await connect(people[0].seat, { enhanced: false });
    await ada.move('add', 1);
    ada.client.reset();
    await people[1].move('add', 2);
    await flushAll(ada);
    expect(ada.state).toEqual(await hostStateFor(ada));
  });

  test('only watches from a seat that it cannot open, and can switch back', async () => {
    const [ada] = (await startMatch(Tally)).people;
    await ada.move('add', 1);
    ada.client.updatePlayerID('1');
    await ada.connected();
    expect(await ada.move('add', 1)).toBe('not-seated');
    ada.client.updatePlayerID('0');
    await ada.connected();
    expect(await ada.act({ type: 'resign' })).toBeUndefined();
  });
});

test('a client can take a seat, and move on to another match', async () => {
  const match = await create(Tally);
  const visitor = await connect(match);
  const { playerID, credentials } = await join(match);
  visitor.client.updatePlayerID(playerID);
  visitor.client.updateCredentials(credentials);
  await visitor.connected();
  expect(await visitor.move('add', 1)).toBeUndefined();

  const next = await join(await create(Tally, { setupData: { start: 40 } }));
  visitor.client.updateMatchID(next.matchID);
  visitor.client.updateCredentials(next.credentials);
  await visitor.connected();
  expect(visitor.state).toMatchObject({ G: { total: 40 }, log: [] });
  expect(visitor.refusals).toEqual([]);
});

test('a server that is no http(s) origin is named at once', () => {
  const multiplayer = WorkerTransport({ server: 'localhost:8787' });
  const client = Client({ game: { ...Tally }, multiplayer, debug: false });
  expect(() => client.start()).toThrow('not "localhost:8787"');
});
