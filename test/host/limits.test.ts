import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { createHost } from '../../worker/host';
import { addressOf } from '../../worker/host/quota';
import { hostControl, advanceTime, setLimits, freezeTime } from './support/control';
import { Sketch, Tally } from './support/games';
import { post, request } from './support/network';
import { connect, create, join, startMatch, until, RawSocket } from './support/people';

const codeOf = async (pending: Promise<Response>) => {
  const { status, headers } = await pending;
  return [status, headers.get('Tavolo-Code')];
};
const Origin = 'https://friend.example';
const chunksOf = (text: string) =>
  ReadableStream.from(text.match(/.{1,999}/g)!.map((part) => new TextEncoder().encode(part)));
const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);

test('a body may fill the limit in bytes, and no more', async () => {
  const body = (bytes: number) => `{"a":"é${'x'.repeat(bytes - 10)}"}`;
  const { messageBytes } = DEFAULT_LIMITS;
  expect(await codeOf(post('/games/tally/create', body(messageBytes)))).toEqual([200, null]);
  const over = post('/games/tally/create', body(messageBytes + 1));
  expect(await codeOf(over)).toEqual([413, 'too-large']);
});

test('a body that declares no length is not read to its end', async () => {
  let chunks = 0;
  const body = new ReadableStream({
    pull: (stream) => (chunks++ < 5000 ? stream.enqueue(new Uint8Array(4096)) : stream.close()),
  });
  const response = request('/games/tally/create', { method: 'POST', body });
  expect(await codeOf(response)).toEqual([413, 'too-large']);
  expect(chunks).toBeLessThan(5000);
});

describe.each([
  [
    'with its length',
    (text: string) => ({ body: text, headers: { Origin, 'Content-Length': `${text.length}` } }),
  ],
  ['in chunks', (text: string) => ({ body: chunksOf(text), headers: { Origin } })],
])('a body that is sent %s', (_, encode) => {
  const { messageBytes } = DEFAULT_LIMITS;
  test.each([
    ['POST', '/games/tally/create', messageBytes, 200, null],
    ['POST', '/games/tally/create', messageBytes + 1, 413, 'too-large'],
    ...['join', 'leave', 'update', 'rename', 'playAgain'].map(
      (route) => ['POST', `/games/tally/a/${route}`, messageBytes + 1, 413, 'too-large'] as const,
    ),
    ['POST', '/games/tally/a/b', messageBytes + 1, 404, 'route-not-found'],
    ['PUT', '/games/tally/create', messageBytes + 1, 405, 'route-not-found'],
  ])('to %s %s, of %i bytes, gets %i with CORS headers', async (method, path, bytes, ...answer) => {
    const response = request(path, { method, ...encode('{"unlisted":true}'.padEnd(bytes)) });
    expect(await codeOf(response)).toEqual(answer);
    expect((await response).headers.get('Access-Control-Allow-Origin')).toBe(Origin);
  });
});

test('a message is measured in bytes, and its nesting is limited', async () => {
  const raw = await RawSocket.hello(await join(await create(Tally)));
  const moveWith = (json: string) =>
    raw.ask(`{"type":"move","name":"add","stateID":0,"args":[1,${json}]}`);
  expect(await moveWith(`"${'€'.repeat(6000)}"`)).toMatchObject({ code: 'too-large' });
  expect(await moveWith(nested(8000))).toMatchObject({ code: 'too-deep' });
  expect(await moveWith(nested(31))).toMatchObject({ code: 'too-deep' });
  expect(await moveWith(nested(30))).toMatchObject({ type: 'update' });
  const deep = post('/games/tally/create', `{"setupData":${nested(8000)}}`);
  expect(await codeOf(deep)).toEqual([400, 'too-deep']);
});

test('names and chat lines are measured in characters', async () => {
  const match = await create(Tally);
  const { nameLength, chatLength } = DEFAULT_LIMITS;
  const playerName = '🎲'.repeat(nameLength + 1);
  const joining = post(`/games/tally/${match.matchID}/join`, { playerName });
  expect(await codeOf(joining)).toEqual([400, 'name-too-long']);

  const raw = await RawSocket.hello(await join(match, '🎲'.repeat(nameLength)));
  const say = (payload: unknown) => raw.ask({ type: 'chat', id: 'a', payload });
  expect(await say('🎲'.repeat(chatLength))).toMatchObject({ type: 'chat' });
  expect(await say('🎲'.repeat(chatLength + 1))).toMatchObject({ code: 'chat-too-long' });
  expect(await say({ text: 'x'.repeat(chatLength) })).toMatchObject({ code: 'chat-too-long' });
});

describe('messages on one socket', () => {
  async function flood(raw: RawSocket, frame: object, count: number) {
    const from = raw.frames.length;
    for (let sent = 0; sent < count; sent++) raw.send(frame);
    await until(() => raw.frames.length === from + count || raw.closeCode);
    return raw.frames.slice(from).filter(({ code }) => code === 'too-many-messages').length;
  }

  test('come in bursts of 100, then at 20 a second', async () => {
    await hostControl().setVariables({});
    await freezeTime();
    const raw = await RawSocket.hello(await create(Tally));
    expect(await flood(raw, { type: 'time' }, 105)).toBe(6);
    await advanceTime(1000);
    expect(await flood(raw, { type: 'time' }, 25)).toBe(5);
  });

  test('close the socket of a flood that goes on, and of nobody else', async () => {
    await setLimits({ messageBurst: 20 });
    await freezeTime();
    const { match, people } = await startMatch(Tally);
    const raw = await RawSocket.hello(match);
    await flood(raw, { type: 'time' }, 200);
    expect([raw.closeCode, raw.frames.length]).toEqual([1008, 41]);
    expect(await people[0].move('add', 1)).toBeUndefined();
  });

  test('have a lower limit for chat, where each line is a write', async () => {
    await setLimits({ chatLinesPerMinute: 3 });
    await freezeTime();
    const raw = await RawSocket.hello(await join(await create(Tally)));
    expect(await flood(raw, { type: 'chat', id: 'a', payload: 'hi' }, 5)).toBe(2);
  });
});

describe('sockets on one match', () => {
  test('spectators and silent sockets cannot crowd out a player', async () => {
    await setLimits({ spectators: 2 });
    const match = await create(Tally);
    const watchers = [
      await RawSocket.hello(match),
      await RawSocket.hello(match),
      await RawSocket.hello(match),
    ];
    expect(watchers[2].frames).toMatchObject([{ code: 'too-many-spectators', final: true }]);
    const silent = [];
    for (let count = 0; count < 70; count++) silent.push(await RawSocket.open(match));
    await until(() => silent.filter(({ closeCode }) => closeCode).length === 4);

    const ada = await connect(await join(match));
    expect(await ada.move('add', 1)).toBeUndefined();
    expect(ada.table.spectators).toBe(2);
  });

  test("a seat's newest socket replaces its oldest", async () => {
    await setLimits({ socketsPerSeat: 2 });
    const seat = await join(await create(Tally));
    const tabs = [await connect(seat), await connect(seat), await connect(seat)];
    await until(() => tabs[0].refusals.length > 0);
    expect(tabs[0].refusals).toMatchObject([{ code: 'replaced', final: true }]);
    expect(await tabs[1].move('add', 1)).toBeUndefined();
  });
});

test('a match that has used up its moves ends in a draw', async () => {
  await setLimits({ movesPerMatch: 2 });
  const [ada, bob] = (await startMatch(Tally)).people;
  await ada.move('add', 1);
  await bob.move('add', 1);
  expect(await ada.move('add', 1)).toBe('too-many-moves');
  expect(ada.table.gameover).toMatchObject({ draw: true, reason: 'too-long' });
});

test('a side that uses up the moves by itself loses', async () => {
  await setLimits({ movesPerMatch: 30 });
  const [ada] = (await startMatch(Sketch)).people;
  await ada.move('draw', 'a line');
  for (let times = 0; times < 15; times++) {
    for (const action of ['undo', 'redo']) await ada.attempt(ada.client[action]);
  }
  expect(ada.table.gameover).toMatchObject({ winners: ['1'], reason: 'too-long' });
});

describe('matches from one address', () => {
  const from = (address: string) => ({ 'CF-Connecting-IP': address });
  const createFrom = (address: string) =>
    codeOf(post('/games/tally/create', { unlisted: true }, from(address)));

  test('are limited by the minute, rematches included', async () => {
    await setLimits({ matchesPerMinute: 2 });
    await freezeTime();
    expect([await createFrom('192.0.2.1'), await createFrom('192.0.2.1')]).toEqual([
      [200, null],
      [200, null],
    ]);
    expect(await createFrom('192.0.2.1')).toEqual([429, 'too-many-matches']);
    expect(await createFrom('192.0.2.2')).toEqual([200, null]);

    const seat = await join(await create(Tally, { numPlayers: 1 }));
    const again = post(`/games/tally/${seat.matchID}/playAgain`, seat, from('192.0.2.1'));
    expect(await codeOf(again)).toEqual([429, 'too-many-matches']);
    const raw = await RawSocket.hello(seat, from('192.0.2.1'));
    await raw.ask({ type: 'act', action: { type: 'resign' } });
    const rematch = await raw.ask({ type: 'act', action: { type: 'rematch' } });
    expect(rematch).toMatchObject({ code: 'too-many-matches' });

    await advanceTime(30_000);
    expect(await createFrom('192.0.2.1')).toEqual([200, null]);
  });

  test.each([
    ['2001:db8:1:2:3:4:5:6', '2001:db8:1:2'],
    ['2001:db8::7', '2001:db8:0:0'],
    ['::1', '0:0:0:0'],
    ['::ffff:192.0.2.1', '::ffff:192.0.2.1'],
  ])('count %s as %s', (address, counted) => {
    expect(addressOf(new Request('https://host.example', { headers: from(address) }))).toBe(
      counted,
    );
  });
});

describe('a mistake in the configuration is named', () => {
  const bindings = { MATCHES: {}, DIRECTORY: {} };
  test.each([
    [{}, 'The Durable Object binding MATCHES is missing'],
    [{ ...bindings, TAVOLO_LIMITS: 'spectators=5' }, 'TAVOLO_LIMITS must be a JSON object'],
    [{ ...bindings, TAVOLO_LIMITS: '{"watchers":5}' }, 'TAVOLO_LIMITS has no limit "watchers"'],
    [{ ...bindings, TAVOLO_LIMITS: { spectators: '5' } }, 'spectators must be a number'],
  ])('in the environment %j', async (env, message) => {
    const asking = createHost({ games: [Tally] }).fetch(new Request('https://host.example'), env);
    await expect(asking).rejects.toThrow(message);
  });

  test('in the code', () => {
    expect(() => createHost({ games: [Tally, Tally] })).toThrow('two games are named "tally"');
    expect(() => createHost({ games: [], limits: { seats: -1 } })).toThrow('seats must be');
  });
});
