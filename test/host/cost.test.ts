import { expect, onTestFinished, test } from 'vitest';
import { Ringo } from '../../games';
import { seededRandom } from '../../games/random';
import {
  alarmOf,
  directory,
  objectOf,
  advanceTime,
  fireAlarm,
  freezeTime,
  listingOf,
  rowsOf,
  runsOf,
  storedStepsOf,
  useHost,
} from './support/control';
import { Sketch } from './support/games';
import { request } from './support/network';
import {
  begunMatch,
  connect,
  create,
  join,
  flushAll,
  startMatch,
  tableOf,
  until,
  RawSocket,
} from './support/people';

test('a whole timed match writes at most 1.2 rows a move, and leaves little behind', async () => {
  await freezeTime();
  const clock = { kind: 'bank', seconds: 300, increment: 3 };
  const { match, people } = await startMatch(Ringo, { clock });
  const { written: toStart } = await objectOf(match).takeRows();
  expect(toStart).toBe(7);
  const random = seededRandom(1);
  const [ada] = people;
  while (ada.state.ctx.gameover === undefined) {
    await advanceTime(5000, ...people);
    if ((await alarmOf(match)) <= Date.now()) await fireAlarm(match);
    await people[Number(ada.table.toMove[0])].moveAtRandom(random);
    await flushAll(ada);
  }
  for (const { client } of people) client.stop();
  await until(async () => (await tableOf(match)).seats.every(({ connected }) => !connected));

  const { written } = await objectOf(match).takeRows();
  expect(written).toBeGreaterThanOrEqual(ada.state._stateID);
  expect((toStart + written) / ada.state._stateID).toBeLessThanOrEqual(1.2);
  expect((await rowsOf(match)).length).toBeLessThanOrEqual(2 + ada.state._stateID / 24);
  const [{ bytes }] = await objectOf(match).sql(
    'SELECT sum(length(log) + length(body)) AS bytes FROM match',
  );
  expect(bytes / ada.state._stateID).toBeLessThan(120);
});

test('a visit that only makes a slow move writes that move, and is taken for no outage', async () => {
  await freezeTime();
  const { match, people } = await begunMatch({ clock: { kind: 'move', seconds: 86_400 } });
  const isEmpty = async () => (await tableOf(match)).seats.every(({ connected }) => !connected);
  for (const { client } of people) client.stop();
  await until(isEmpty);
  await advanceTime(1000);
  await objectOf(match).takeRows();
  const ada = await connect(people[0].seat);
  await ada.move('add', 1);
  ada.client.stop();
  await until(isEmpty);
  expect((await objectOf(match).takeRows()).written).toBe(1);
  expect((await storedStepsOf(match)).at(-1)!.present).toEqual({});
});

test('move 2,060 of one undoable turn costs what move 44 did', async () => {
  await freezeTime();
  const seat = await join(await create(Sketch));
  const raw = await RawSocket.hello(seat);
  const draw = (stateID: number) => ({
    type: 'move',
    name: 'draw',
    args: [`${stateID % 2}`],
    stateID,
  });

  async function costOfMove(number: number) {
    for (let stateID = raw.frames.length - 1; stateID < number - 1; stateID++) {
      raw.send(draw(stateID));
    }
    await until(() => raw.frames.length === number);
    await objectOf(seat).takeRows();
    const sent = JSON.stringify(await raw.ask(draw(number - 1)));
    const [row] = (await runsOf(seat)).slice(-1);
    // Only the counters may have grown, each by its digits.
    const sizeOf = (text: string) => text.replace(/\d+/g, '0').length;
    const rows = await objectOf(seat).takeRows();
    return { ...rows, stored: sizeOf(row.log + row.body), sent: sizeOf(sent) };
  }

  const early = await costOfMove(44);
  expect(early.written).toBe(1);
  expect(await costOfMove(2060)).toEqual(early);

  const undone = await raw.ask({ type: 'undo', stateID: 2060 });
  expect(undone.state.G.strokes).toBe(2059);
  expect((await objectOf(seat).takeRows()).read).toBeLessThanOrEqual(2);
});

test('the directory reads no more than it lists, among 20,000 matches', async () => {
  onTestFinished(async () => {
    await directory().sql("DELETE FROM listings_v1 WHERE game = 'careless'");
  });
  await useHost('plain');
  await directory().sql(`
    WITH RECURSIVE numbers(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM numbers WHERE n < 20000)
    INSERT INTO listings_v1
    SELECT n, 'careless', n % 2, n, json_object('updatedAt', n, 'gameover', 1), n * 1e9, '{}'
    FROM numbers`);
  await directory().takeRows();

  for (const path of ['/api/tables', '/games/careless', '/games/careless?updatedBefore=1000']) {
    const [listed] = Object.values(await (await request(path)).json());
    expect(listed).toHaveLength(100);
    expect((await directory().takeRows()).read).toBeLessThanOrEqual(202);
  }
});

test('a listing reads no row the second time, nor after a match in it has changed', async () => {
  await freezeTime();
  const matches = [];
  while (matches.length < 119) matches.push(await create(Sketch, { unlisted: false }));
  // The newest, so that it is among the hundred that are listed.
  await advanceTime(1);
  matches.unshift(await create(Sketch, { unlisted: false }));
  const paths = [
    '/games/sketch',
    '/games/sketch?isGameover=false&updatedBefore=9000000000000',
    '/api/tables',
  ];
  const listAll = async () => {
    await directory().takeRows();
    const texts = await Promise.all(paths.map(async (path) => (await request(path)).text()));
    return { texts, read: (await directory().takeRows()).read };
  };
  const first = await listAll();
  expect(first.read).toBeGreaterThanOrEqual(200);
  expect(await listAll()).toEqual({ ...first, read: 0 });

  await advanceTime(1000);
  await RawSocket.hello(await join(matches[0], 'Newcomer'));
  await until(async () => (await listingOf(matches[0])).players[0].isConnected);
  const named = expect.stringContaining('Newcomer');
  expect(await listAll()).toEqual({ texts: [named, named, named], read: 0 });
});
