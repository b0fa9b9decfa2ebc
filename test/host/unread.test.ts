/** What a match's sockets can hold in memory, and what a loop of connects can make it send. */
import { expect, test } from 'vitest';
import { advanceTime, freezeTime, setLimits } from './support/control';
import { Sketch, Tally } from './support/games';
import {
  connect,
  create,
  flushAll,
  join,
  RawSocket,
  startMatch,
  tableOf,
  until,
} from './support/people';

/** Each stroke adds 8 kB to the log, and twice that to what every socket is sent. */
async function draw(person, strokes: number) {
  for (let count = 0; count < strokes; count++) {
    const stroke = `${person.state._stateID}`.padEnd(8000, '.');
    expect(await person.move('draw', stroke)).toBeUndefined();
  }
}

async function sketch(limits, strokes: number) {
  await setLimits(limits);
  const { match, people } = await startMatch(Sketch);
  await draw(people[0], strokes);
  return { match, ada: people[0], bob: people[1] };
}

const typesOf = (frames) => frames.map(({ type }) => type);

test('a long log comes in pages to the transport, and whole to a client of the release', async () => {
  const { match, ada } = await sketch({}, 30);
  const [watcher, released] = [await connect(match), await RawSocket.hello(match)];
  const { received } = watcher.socket;
  expect(typesOf(received.map((text) => JSON.parse(text))).slice(0, 4)).toEqual([
    'log',
    'log',
    'log',
    'sync',
  ]);
  expect(Math.max(...received.slice(0, 3).map(({ length }) => length))).toBeLessThan(66_000);
  expect(watcher.state.log).toEqual(ada.state.log);
  await released.ask({ type: 'time' });
  expect(typesOf(released.frames)).toEqual(['sync', 'time']);
  expect(released.frames[0].log).toEqual(ada.state.log);
});

test('a socket that gives no receipts is closed, with no gap in what it got', async () => {
  const { match, ada, bob } = await sketch({ unreadSocketBytes: 100_000 }, 0);
  const released = await RawSocket.hello(match);
  const guesser = await RawSocket.open(match);
  guesser.send({ type: 'hello', protocol: 1, game: 'sketch', receipts: true });
  await until(() => guesser.frames.length > 0);
  for (let round = 0; round < 10; round++) {
    await draw(ada, 1);
    guesser.send('read:guess');
  }
  await until(() => released.closeCode && guesser.closeCode);
  await ada.move('draw', 'small');

  const stateIDs = released.frames.flatMap(({ state }) => state?._stateID ?? []);
  expect(stateIDs).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect(typesOf(guesser.frames)).not.toContain('refusal');
  expect((await RawSocket.hello(match)).frames[0].log).toHaveLength(11);
  expect([ada.connections, bob.connections].flat()).not.toContain('lost');
});

test('spectators who do not read keep out other spectators, but no player or reader', async () => {
  const { match, ada, bob } = await sketch({ unreadSpectatorBytes: 380_000 }, 12);
  const reader = await connect(match);
  await flushAll(reader);
  const idle = [];
  for (let count = 0; count < 3; count++) idle.push(await RawSocket.hello(match));
  const late = await RawSocket.hello(match);
  expect(late.frames).toMatchObject([{ code: 'match-busy', final: false }]);
  expect((await RawSocket.hello(bob.seat)).frames[0].type).toBe('sync');

  await draw(ada, 2);
  await until(() => reader.state._stateID === 14 && idle.some(({ closeCode }) => closeCode));
  expect(reader.connections).not.toContain('lost');
  for (const socket of idle) socket.close();
  expect((await connect(match)).state.log).toHaveLength(14);
});

test("a seat's unread bytes keep out only that seat, until its sockets have gone", async () => {
  const { ada, bob } = await sketch({ unreadSeatBytes: 90_000 }, 12);
  const idle = await RawSocket.hello(bob.seat);
  expect((await RawSocket.hello(bob.seat)).frames).toMatchObject([{ code: 'match-busy' }]);
  expect((await RawSocket.hello(ada.seat)).frames[0].type).toBe('sync');
  idle.close();
  expect((await connect(bob.seat)).state.log).toHaveLength(12);
});

test('a socket that closes with a long log unread still counts for ten minutes', async () => {
  await freezeTime();
  const { match, ada, bob } = await sketch({ unreadSpectatorBytes: 600_000 }, 64);
  (await RawSocket.hello(match)).close();
  await until(async () => (await tableOf(match)).spectators === 0);
  expect((await RawSocket.hello(match)).frames).toMatchObject([{ code: 'match-busy' }]);
  await advanceTime(600_001, ada, bob);
  expect((await RawSocket.hello(match)).frames[0].type).toBe('sync');
});

test('a takeback sends its long log again in pages, and closes those who are behind', async () => {
  await setLimits({ unreadSocketBytes: 150_000 });
  const { match, people } = await startMatch(Tally);
  const [ada, bob] = people;
  for (let move = 0; move < 11; move++) await people[move % 2].move('add', 1, '.'.repeat(9000));
  const [reader, idle] = [await connect(match), await RawSocket.hello(match)];
  for (let round = 0; round < 2; round++) {
    await ada.act({ type: 'offer', kind: 'takeback' });
    await bob.act({ type: 'answer', accept: true });
  }
  await until(() => idle.closeCode);
  await flushAll(reader, ada);
  expect(reader.state.log).toEqual((await RawSocket.hello(match)).frames[0].log);
  expect(reader.state.log.length).toBeLessThan(22);
  expect(reader.connections).not.toContain('lost');
});

test('a loop of connects is told in few frames, and the table ends up right', async () => {
  const match = await create(Tally);
  const [ada, bob] = [await connect(await join(match)), await join(match)];
  const startedAt = Date.now();
  for (let count = 0; count < 100; count++) (await RawSocket.hello(match)).close();
  await Promise.all([connect(match), connect(bob)]);
  await until(() => ada.table.spectators === 1 && ada.table.seats[1].connected);
  const seconds = (Date.now() - startedAt) / 1000;
  expect(ada.socket.received.length).toBeLessThan(65 + 2 * seconds);
});
