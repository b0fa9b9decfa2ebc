import { Client } from 'boardgame.io/client';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WorkerTransport } from '../../client/transport';
import { hostControl, DAY_MS, restart, freezeTime } from './support/control';
import { Sketch, Tally } from './support/games';
import { SERVER, TestSocket } from './support/network';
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

test.for(['', '/games', 'ftp://host', 'host:port', 'host:8000/path', undefined])(
  'a server of %j is named at once',
  (server) => {
    const multiplayer = WorkerTransport({ server, WebSocket: new TestSocket().WebSocket });
    const client = Client({ game: { ...Tally }, multiplayer, debug: false });
    expect(() => client.start()).toThrow(`host:port, not ${JSON.stringify(server)}`);
  },
);

/** A client with no `onRefusal` unless one is given, and the lines that it prints. */
function startPlainClient(clientOptions = {}, transportOptions = {}) {
  const printed: string[] = [];
  const spy = vi.spyOn(console, 'error').mockImplementation((line) => {
    if (String(line).startsWith('Tavolo:')) printed.push(line);
  });
  const socket = new TestSocket();
  const { WebSocket } = socket;
  const multiplayer = WorkerTransport({ server: SERVER, WebSocket, ...transportOptions });
  const client = Client({ ...clientOptions, game: { ...Tally }, multiplayer, debug: false });
  client.start();
  onTestFinished(() => {
    client.stop();
    spy.mockRestore();
  });
  const connected = () => until(() => client.getState()?.isConnected === true);
  return { client, transport: multiplayer.transport!, socket, printed, connected };
}

test.for([
  ['localhost:8787', 'ws://localhost:8787'],
  ['127.0.0.1:8000/', 'ws://127.0.0.1:8000'],
  ['[::1]:8000', 'ws://[::1]:8000'],
  ['host.example', 'ws://host.example'],
])('a server of %s means %s', async ([server, origin]) => {
  const seat = await join(await create(Tally));
  const { socket, connected } = startPlainClient(seat, { server });
  await connected();
  expect(socket.urls).toEqual([`${origin}/api/matches/${seat.matchID}/socket`]);
});

test('the hello has the client’s numPlayers, and no credentials that it lacks', async () => {
  const { socket } = startPlainClient({ playerID: '2', numPlayers: 3 });
  await until(() => socket.sent.length > 0);
  const hello = JSON.parse(socket.sent[0]);
  expect(hello).toMatchObject({ type: 'hello', playerID: '2', numPlayers: 3 });
  expect(hello).not.toHaveProperty('credentials');
});

describe('with no onRefusal', () => {
  const BOTH_REMEDIES = /Lobby API[^]*permissive: true/;

  test('the tutorial’s client says why it cannot connect, and what to do', async () => {
    const { printed } = startPlainClient({ playerID: '0' });
    await until(() => printed.length > 0);
    expect(printed).toEqual([expect.stringMatching(BOTH_REMEDIES)]);
    expect(printed[0]).toContain('match "default", player 0: cannot connect (match-not-found)');
  });

  test('so does a client that has a match, but no credentials', async () => {
    const { matchID } = await create(Tally);
    const { printed } = startPlainClient({ matchID, playerID: '0' });
    await until(() => printed.length > 0);
    expect(printed).toEqual([expect.stringMatching(BOTH_REMEDIES)]);
    expect(printed[0]).toContain('(bad-credentials)');
  });

  test('a refusal is printed once, until the match has moved on', async () => {
    const { client, socket, printed, connected } = startPlainClient(
      await join(await create(Tally)),
    );
    await connected();
    const sayTooMuch = () => client.sendChatMessage('x'.repeat(501));
    for (let times = 0; times < 5; times++) sayTooMuch();
    await socket.flush();
    expect(printed).toEqual([expect.stringMatching(/\(chat-too-long\).*500.*\n.*chatLength/)]);

    client.moves.add(1);
    sayTooMuch();
    await socket.flush();
    expect(printed).toHaveLength(2);
  });

  test('refusals that all differ do not flood the console either', async () => {
    const { client, transport, socket, printed, connected } = startPlainClient(
      await join(await create(Tally)),
    );
    await connected();
    for (let count = 0; count < 30; count++) {
      const payload = { type: `move${count}`, args: [], playerID: '0', credentials: '' };
      transport.sendAction(client.getState(), { type: 'MAKE_MOVE', payload });
    }
    await socket.flush();
    expect(printed).toHaveLength(10);
  });

  test('a host that cannot be reached is named once', async () => {
    const { socket, printed } = startPlainClient(await join(await create(Tally)));
    socket.state = 'down';
    await until(() => socket.urls.length >= 3);
    expect(printed).toEqual([expect.stringContaining(`cannot reach ${SERVER}, and keeps trying`)]);
  });

  test('a connection that comes straight back is not reported', async () => {
    const { socket, printed, connected } = startPlainClient(await join(await create(Tally)));
    await connected();
    socket.cut();
    socket.state = 'up';
    await connected();
    expect([socket.urls.length, printed]).toEqual([2, []]);
  });
});

test('with an onRefusal, nothing is printed', async () => {
  const onRefusal = vi.fn<() => void>();
  const { printed } = startPlainClient({ playerID: '0' }, { onRefusal });
  await until(() => onRefusal.mock.calls.length > 0);
  expect(printed).toEqual([]);
});
