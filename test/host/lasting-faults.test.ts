// Failures that do not go away, and work that the alarm did not get to.

import { beforeEach, describe, expect, test } from 'vitest';
import {
  advanceTime,
  alarmOf,
  DAY_MS,
  fireAlarm,
  freezeTime,
  hostControl,
  listingOf,
  objectOf,
  passTime,
  restart,
  rowsOf,
  watchLog,
} from './support/control';
import { BROKEN_BOT_LEVEL, Tally } from './support/games';
import { post, request } from './support/network';
import {
  begunMatch,
  connect,
  create,
  flushAll,
  RawSocket,
  startMatch,
  tableOf,
  until,
} from './support/people';

beforeEach(async () => {
  await freezeTime();
});

describe.each([
  {
    fault: 'game was removed',
    path: '$.header.gameName',
    value: 'gone',
    told: 'Game gone not found',
    days: 90,
  },
  { fault: 'format is newer', path: '$.format', value: 99, told: 'stored in format 99', days: 91 },
])('a match whose $fault', ({ path, value, told, days }) => {
  const edit = (match, to) =>
    objectOf(match).sql('UPDATE match SET body = json_set(body, ?, ?) WHERE id = -1', path, to);

  async function brokenMatch() {
    const { match, people } = await begunMatch({ unlisted: false });
    for (const { socket } of people) socket.state = 'down';
    await restart(match);
    const [{ was }] = await objectOf(match).sql(
      'SELECT body ->> ? AS was FROM match WHERE id = -1',
      path,
    );
    await edit(match, value);
    return { match, seat: people[0].seat, repair: () => edit(match, was) };
  }

  test('backs off to hours, is named in the log, tells its players, and expires', async () => {
    const { match, seat } = await brokenMatch();
    const logged = await watchLog();
    expect(await passTime(match, DAY_MS)).toBeLessThan(20);
    await restart(match);
    await objectOf(match).takeRows();
    expect(await passTime(match, DAY_MS)).toBe(4);
    expect((await objectOf(match).takeRows()).written).toBe(4);
    expect(new Set((await logged()).map(({ matchID }) => matchID))).toEqual(
      new Set([match.matchID]),
    );
    expect((await RawSocket.hello(seat)).frames[0].message).toContain(told);
    expect(await listingOf(match)).toBeUndefined();

    await advanceTime(87 * DAY_MS);
    await fireAlarm(match);
    expect(await rowsOf(match)).not.toEqual([]);
    await passTime(match, (days - 89) * DAY_MS);
    expect([await rowsOf(match), await alarmOf(match)]).toEqual([[], null]);
  });

  test('is whole, and listed again, once the host can read it', async () => {
    const { match, seat, repair } = await brokenMatch();
    await passTime(match, DAY_MS);
    await repair();
    await restart(match);
    await passTime(match, DAY_MS / 4);
    expect(await listingOf(match)).toMatchObject({ gameName: 'tally' });
    expect(await alarmOf(match)).toBeGreaterThan(Date.now() + DAY_MS);
    expect(await (await connect(seat)).move('add', 1)).toBeUndefined();
  });
});

test('a bot with an illegal move backs off to hours, and the players are told', async () => {
  const logged = await watchLog();
  const {
    match,
    people: [ada],
  } = await startMatch(Tally, { bots: { 1: BROKEN_BOT_LEVEL } });
  await ada.move('add', 1);
  expect(await passTime(match, DAY_MS, ada)).toBeLessThan(20);
  expect(await passTime(match, DAY_MS, ada)).toBe(4);
  expect((await logged())[0]).toMatchObject({ event: 'bot', matchID: match.matchID });
  expect([ada.table.botFault, ada.refusals.map((refusal) => refusal.code)]).toEqual([
    'failed',
    ['unavailable'],
  ]);

  expect((await connect(ada.seat)).table.botFault).toBe('failed');
  await ada.act({ type: 'offer', kind: 'takeback' });
  expect(ada.table.botFault).toBeUndefined();
});

describe('overdue work is done on any event', () => {
  test.each([
    ['a request', (match) => tableOf(match)],
    ['a frame', (_, ada) => ada.attempt(() => ada.client.sendChatMessage('hello?'))],
  ])('a bot moves at %s when the alarm is late', async (_, poke) => {
    const {
      match,
      people: [ada],
    } = await startMatch(Tally, { bots: { 0: 2 } });
    await advanceTime(5000, ada);
    expect(ada.state.G.total).toBe(0);
    await poke(match, ada);
    await until(() => ada.state.G.total === 2);
    await flushAll(ada);
    expect(ada.state._stateID).toBe(1);
  });

  test('a lost alarm is set again, and an expired match is deleted', async () => {
    const match = await create(Tally);
    const expiry = await alarmOf(match);
    await objectOf(match).dropAlarm();
    await restart(match);
    await tableOf(match);
    expect(await alarmOf(match)).toBe(expiry);

    await advanceTime(8 * DAY_MS);
    expect((await request(`/api/matches/${match.matchID}`)).status).toBe(404);
    expect(await rowsOf(match)).toEqual([]);
  });
});

test.each([
  ['is tried again if it is retryable', [{ retryable: true }, { retryable: true }], 200, 3],
  ['but only twice', Array(3).fill({ retryable: true }), 503, 3],
  ['and never if the object is overloaded', [{ retryable: true, overloaded: true }], 503, 1],
  ['nor for another error', [{}], 503, 1],
])('a call that fails %s', async (_, faults, status, calls) => {
  const { matchID } = await create(Tally);
  await hostControl().takeObjectCalls();
  await hostControl().failCalls(faults);
  const response = await post(`/games/tally/${matchID}/join`, { playerName: 'Ada' });
  expect([response.status, await hostControl().takeObjectCalls()]).toEqual([status, calls]);
});
