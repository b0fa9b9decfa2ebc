// The guards and limits of /socket.io. test/stock plays through it with the real client.

import { env } from 'cloudflare:workers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { CODE_HEADER } from '../../protocol/refusals';
import { hostGame } from '../../worker/host/hosted-game';
import { resolveSettings } from '../../worker/host/settings';
import { Gateway } from '../../worker/host/socket-io/gateway';
import { PING_INTERVAL_MS } from '../../worker/host/socket-io/pings';
import { PollingSessions } from '../../worker/host/socket-io/polling';
import {
  advanceTime,
  freezeTime,
  hostControl,
  restart,
  setLimits,
  useHost,
} from './support/control';
import { Sketch, Tally } from './support/games';
import { post, request, upgrade } from './support/network';
import { connect, create, join, leave, tableOf, until, type TestSeat } from './support/people';
import { POLLING_PATH, SOCKET_PATH, StockSocket } from './support/stock-socket';

async function seatsOf(game = Tally as TestSeat['game']) {
  const match = await create(game);
  return [await join(match), await join(match)];
}

const isConnected = async (seat: TestSeat) =>
  (await tableOf(seat)).seats[Number(seat.playerID)].connected;

async function openSession(headers = {}) {
  const { sid } = JSON.parse((await (await request(POLLING_PATH, { headers })).text()).slice(1));
  return { sid, path: `${POLLING_PATH}&sid=${sid}` };
}

describe('a request', () => {
  test.for([
    ['/socket.io/?EIO=3&transport=polling', 400, 'unsupported', /socket\.io-client 3 or later/],
    ['/socket.io/?EIO=4&transport=webtransport', 400, 'unsupported', /polling or websocket/],
    [SOCKET_PATH, 400, 'malformed', /takes a WebSocket/],
    [`${POLLING_PATH}&sid=gone`, 400, 'unavailable', /session has ended/],
    ['/socket.io/socket.io.js', 404, 'route-not-found', /Not Found/],
  ] as const)('for %s is refused', async ([path, status, code, text]) => {
    const response = await request(path);
    expect([response.status, response.headers.get(CODE_HEADER)]).toEqual([status, code]);
    expect(await response.text()).toMatch(text);
  });

  test('is taken only from the allowed origins, on either transport', async () => {
    const answers = async (Origin: string) => {
      const polled = await request(POLLING_PATH, { headers: { Origin } });
      const socket = await request(SOCKET_PATH, { headers: { Origin, Upgrade: 'websocket' } });
      socket.webSocket?.accept();
      socket.webSocket?.close(1000);
      return [polled.status, polled.headers.get('Access-Control-Allow-Origin'), socket.status];
    };
    expect(await answers('https://friend.example')).toEqual([200, 'https://friend.example', 101]);
    expect(await answers('https://host.example')).toEqual([200, null, 101]);
    expect(await answers('https://stranger.example')).toEqual([403, null, 403]);
  });

  test('counts against its address, and so does each match that a socket names', async () => {
    const [seat] = await seatsOf();
    await freezeTime();
    await setLimits({ requestsPerMinute: 2 });
    const headers = { 'CF-Connecting-IP': 'a busy stock client' };
    const socket = await StockSocket.synced(seat, headers);
    socket.sync({ ...seat, playerID: undefined });
    await until(() => socket.refusals.length > 0);
    expect(socket.refusals).toEqual(['too-many-requests']);
    expect((await request(POLLING_PATH, { headers })).status).toBe(429);
  });

  test('with too large a body is refused', async () => {
    const { path } = await openSession();
    expect((await post(path, '4'.repeat(DEFAULT_LIMITS.messageBytes + 1))).status).toBe(413);
  });
});

describe('a session', () => {
  test('stores nothing, and ends with its upgrade', async () => {
    const [seat] = await seatsOf();
    const { sid, path } = await openSession();
    await post(path, '40/tally,');
    const socket = new StockSocket(await upgrade(`${SOCKET_PATH}&sid=${sid}`), seat);
    socket.send('2probe');
    await request(path);
    socket.send('5');
    socket.sync();
    await until(() => socket.events('sync').length > 0);
    expect(socket.messages[0]).toBe('3probe');
    expect((await request(path)).status).toBe(400);
    const sessions = env.MATCHES.getByName('socket.io/');
    expect(await sessions.sql('SELECT name FROM sqlite_master')).toEqual([]);
    expect(await sessions.alarmTime()).toBeNull();
    expect(await hostControl().timesWoken('socket.io/')).toBeGreaterThan(0);
  });

  test('that upgrades late is greeted again, and may still answer the pings that it polled', async () => {
    const [seat] = await seatsOf(Sketch);
    const drawer = await connect(seat);
    await drawer.move('draw', 'x'.repeat(10_000));
    const { sid, path } = await openSession();
    await post(path, `40/sketch,\x1e42/sketch,["sync","${seat.matchID}"]`);
    const polled: string[] = [];
    const poll = async () => polled.push(...(await (await request(path)).text()).split('\x1e'));
    while (!polled.includes('2')) await poll();

    const socket = new StockSocket(await upgrade(`${SOCKET_PATH}&sid=${sid}`), seat);
    for (const message of ['2probe', '5']) socket.send(message);
    for (const packet of polled) if (packet === '2') socket.send('3');
    socket.sync();
    await until(() => socket.events('sync').length > 0);
    expect(socket.messages[1]).toMatch(/^40\/sketch,\{"sid"/);
    await until(async () => (await tableOf(seat)).spectators === 0);
  });

  test('is one of its address’s share, which it frees when it ends', async () => {
    const from = (address: string) => ({ 'CF-Connecting-IP': address });
    const open = async (address: string) =>
      (await request(POLLING_PATH, { headers: from(address) })).status;
    const sessions = [];
    while (sessions.length < DEFAULT_LIMITS.pollingPerAddress)
      sessions.push(await openSession(from('greedy')));
    expect([await open('greedy'), await open('modest')]).toEqual([429, 200]);
    for (const { sid } of sessions) await env.MATCHES.getByName('socket.io/').handOverSession(sid);
    expect(await open('greedy')).toBe(200);
  });

  test('is closed when its address has too much waiting for a poll, and no other address’s is', () => {
    const config = { games: new Map(), limits: {}, origins: [], permissive: false, hooks: {} };
    const sessions = new PollingSessions(resolveSettings(config, env));
    const [greedy, modest] = ['greedy', 'modest'].map((address) => sessions.open(address));
    const more = sessions.open('greedy');
    const packet = { type: 'message', data: 'x'.repeat(4_000_000) } as const;
    for (const sid of [greedy, more, modest]) sessions.require(sid).send(packet);
    expect(() => sessions.require(more)).toThrow('The session has ended');
    for (const sid of [greedy, modest]) sessions.require(sid).close();
  });

  test('that is unknown cannot be upgraded', async () => {
    const socket = new StockSocket(await upgrade(`${SOCKET_PATH}&sid=gone`), await create(Tally));
    socket.send('2probe');
    await until(() => socket.isClosed);
    expect(socket.messages).toEqual(['3probe']);
  });
});

describe('a message', () => {
  const update = (action: object, matchID: string, playerID = '0') =>
    `42/tally,${JSON.stringify(['update', action, 0, matchID, playerID])}`;
  const add = (...args: unknown[]) => ({ type: 'MAKE_MOVE', payload: { type: 'add', args } });
  const nested = (levels: number) => JSON.parse('['.repeat(levels) + ']'.repeat(levels));

  test('that is refused changes nothing, and is answered with a sync', async () => {
    const [seat, other] = await seatsOf();
    const { matchID } = seat;
    const socket = await StockSocket.synced(seat);
    const cases: [string | Uint8Array, string][] = [
      ...['RESET', 'UPDATE', 'SYNC', 'PATCH', 'PLUGIN'].map((type): [string, string] => [
        update({ type, state: { G: { total: 99 } }, payload: {} }, matchID),
        'unsupported',
      ]),
      ['42/tally,["shout"]', 'unsupported'],
      ['43/tally,1[]', 'unsupported'],
      ['451-/tally,["chat",{"_placeholder":true,"num":0}]', 'unsupported'],
      ['bAQID', 'unsupported'],
      [new Uint8Array([1]), 'unsupported'],
      ['', 'malformed'],
      ['42/tally,{', 'malformed'],
      ['42/tally,["update"]', 'malformed'],
      ['42/tally,["sync",{}]', 'malformed'],
      ['42/sketch,["sync","a"]', 'malformed'],
      [update(add('é'.repeat(9000)), matchID), 'too-large'],
      [update(add(1, nested(31)), matchID), 'too-deep'],
      [update(add(1), matchID, other.playerID), 'not-allowed'],
      [update(add(1), 'another'), 'not-allowed'],
      [update(add(0, nested(30)), matchID), 'invalid-move'],
      [update({ type: 'GAME_EVENT', payload: { type: 'endGame' } }, matchID), 'not-allowed'],
      [`42/tally,["chat","${matchID}",{"id":"a","sender":"1"}]`, 'not-allowed'],
    ];
    for (const [index, [message]] of cases.entries()) {
      socket.send(message);
      await until(() => socket.events('sync').length === index + 2);
    }
    expect(socket.refusals).toEqual(cases.map(([, code]) => code));
    expect(socket.events('sync').at(-1)[1].state).toMatchObject({ G: { total: 0 }, _stateID: 0 });
  });

  test('that is refused is logged by a call that has ended, while its socket is still open', async () => {
    await freezeTime();
    const matchID = `lost \u202e${'x'.repeat(5000)}`;
    const printer = env.MATCHES.getByName('socket.io/log');
    await printer.takePrinted();
    const socket = await StockSocket.synced({ game: Tally, matchID });
    const lines: string[] = [];
    await until(async () => lines.push(...(await printer.takePrinted())));
    expect(socket.isClosed).toBe(false);
    expect(JSON.parse(lines[0])).toMatchObject({ event: 'socket.io', code: 'match-not-found' });
    expect(lines[0]).toMatch(/^[^\u202e]{1,2000}$/);
  });

  test('that comes before the sync waits for it', async () => {
    const [seat] = await seatsOf();
    const socket = await StockSocket.open(seat);
    socket.move(0, 'add', 3);
    socket.sync();
    await until(() => socket.events('update').length > 0);
    expect(socket.events('update')[0][1].G.total).toBe(3);
  });

  test('in a flood is refused, and then closes the connection', async () => {
    const [seat] = await seatsOf();
    await freezeTime();
    await setLimits({ messageBurst: 5 });
    const socket = await StockSocket.synced(seat);
    for (let count = 0; count < 20; count++) socket.sync();
    await until(() => socket.isClosed);
    expect(socket.refusals).toEqual(Array(6).fill('too-many-messages'));
  });

  test('that asks for a sync too often gets one later', async () => {
    await setLimits({ connectsPerMinute: 4 });
    await freezeTime();
    const [seat] = await seatsOf();
    const socket = await StockSocket.synced(seat);
    for (let count = 0; count < 10; count++) socket.sync();
    socket.move(0, 'add', 1);
    await until(() => socket.events('update').length > 0);
    expect(socket.events('sync')).toHaveLength(3);
    await advanceTime(30_000);
    await until(() => socket.events('sync').length === 4);
  });
});

describe('a sync', () => {
  test('is refused as a hello would be, and the connection stays for the next', async () => {
    await setLimits({ spectators: 0 });
    const [seat] = await seatsOf();
    const socket = await StockSocket.open(seat);
    const wrong = [
      { credentials: 'guess' },
      { playerID: '7' },
      { playerID: undefined },
      { matchID: 'default' },
      { matchID: (await create(Sketch)).matchID },
    ];
    for (const [index, fields] of wrong.entries()) {
      socket.sync({ ...seat, ...fields });
      await until(() => socket.refusals.length > index);
    }
    expect(socket.refusals).toEqual([
      'bad-credentials',
      'seat-not-found',
      'too-many-spectators',
      'match-not-found',
      'match-not-found',
    ]);
    expect(socket.events('sync')).toEqual([]);
    socket.sync();
    await until(() => socket.events('sync').length > 0);
  });

  test('makes its match on a permissive host, for the players that it names', async () => {
    await useHost('permissive');
    const seat = { game: Tally, matchID: `la partita, "${crypto.randomUUID()}"`, playerID: '0' };
    const socket = await StockSocket.open(seat as TestSeat);
    socket.emit('sync', seat.matchID, '0', null, 3);
    socket.move(0, 'add', 2);
    await until(() => socket.events('update').length > 0);
    const [[matchID, { G, ctx }]] = socket.events('update');
    expect([matchID, G.total, ctx.numPlayers]).toEqual([seat.matchID, 2, 3]);
  });

  test('is checked by the host’s own authenticateCredentials', async () => {
    await useHost('checked');
    const [seat] = await seatsOf();
    const socket = await StockSocket.synced(seat);
    socket.sync({ ...seat, credentials: `Bearer ${seat.credentials}` });
    await until(() => socket.events('sync').length > 0);
    expect(socket.refusals).toEqual(['bad-credentials']);
  });

  test('is tried again if the match cannot be reached', async () => {
    const [seat] = await seatsOf();
    await hostControl().failCalls([{}]);
    const socket = await StockSocket.synced(seat);
    await until(() => socket.events('sync').length > 0);
    expect(socket.refusals).toEqual(['unavailable']);
  });

  test('holds no longer than the seat does', async () => {
    const [seat] = await seatsOf();
    const socket = await StockSocket.synced(seat);
    await leave(seat);
    await join(seat);
    socket.move(0, 'add', 1);
    await until(() => socket.refusals.length === 2);
    expect(socket.refusals).toEqual(['bad-credentials', 'bad-credentials']);
    expect((await tableOf(seat)).moved).toEqual([]);
  });
});

describe('a connection', () => {
  test('is closed when its match restarts, so that the client connects again', async () => {
    const [seat] = await seatsOf();
    const socket = await StockSocket.synced(seat);
    await restart(seat);
    await until(() => socket.isClosed);
    expect(socket.refusals).toEqual([]);
  });

  test('is closed if it leaves too much unread, and one that reads stays', async () => {
    await setLimits({ unreadSocketBytes: 12_500 });
    const [seat] = await seatsOf(Sketch);
    const spectator = { ...seat, playerID: undefined };
    const [reader, idler] = [await StockSocket.synced(seat), await StockSocket.synced(spectator)];
    idler.answersPings = false;
    for (let stateID = 0; stateID < 20; stateID++) {
      reader.move(stateID, 'draw', `${stateID}`.repeat(5000));
      await until(() => reader.events('update').length > stateID);
    }
    await until(() => idler.isClosed);
    expect(idler.events('update').length).toBeLessThan(11);
    expect(reader.isClosed).toBe(false);
  });

  test('stays through a burst of moves in a large game', async () => {
    await setLimits({ messageBytes: 300_000 });
    const [seat] = await seatsOf(Sketch);
    const socket = await StockSocket.synced(seat);
    for (let stateID = 0; stateID < 10; stateID++)
      socket.move(stateID, 'draw', `${stateID}`.repeat(100_000));
    await until(() => socket.isClosed || socket.events('update').length === 10);
    expect(socket.isClosed).toBe(false);
  });

  test('is closed for a pong that answers no ping', async () => {
    const [seat] = await seatsOf();
    const socket = await StockSocket.synced(seat);
    socket.send('3');
    await until(async () => socket.isClosed && !(await isConnected(seat)));
    expect(socket.refusals).toEqual([]);
  });

  test('is pinged, which keeps its seat present until it stops answering', async () => {
    const [seat] = await seatsOf();
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const games = new Map([['tally', hostGame(Tally as TestSeat['game'])]]);
    const settings = resolveSettings({ games, limits: {}, origins: [] } as never, env as never);
    const wire = { send: vi.fn<Gateway['send']>(), close: vi.fn<Gateway['close']>() };
    const gateway = new Gateway(wire, '', settings);
    onTestFinished(() => gateway.close());
    const sent = vi.spyOn(WebSocket.prototype, 'send');
    onTestFinished(() => sent.mockRestore());
    gateway.receive(`40/tally,\x1e42/tally,["sync","${seat.matchID}","0","${seat.credentials}"]`);
    await until(() => wire.send.mock.calls.length === 2);

    vi.advanceTimersByTime(PING_INTERVAL_MS);
    expect(wire.send).toHaveBeenLastCalledWith({ type: 'ping' });
    expect(sent).not.toHaveBeenCalledWith('ping');
    gateway.receive('3');
    expect(sent).toHaveBeenLastCalledWith('ping');

    vi.advanceTimersByTime(PING_INTERVAL_MS);
    expect([wire.close.mock.calls.length, await isConnected(seat)]).toEqual([0, true]);
    vi.advanceTimersByTime(PING_INTERVAL_MS);
    expect(wire.close).toHaveBeenCalled();
    await until(async () => !(await isConnected(seat)));
  });
});
