// Loops that write: each is refused by its rate, and has a total for the match's life.

import { beforeEach, describe, expect, test } from 'vitest';
import {
  advanceTime,
  alarmOf,
  passTime,
  directory,
  freezeTime,
  hostControl,
  listingOf,
  objectOf,
  restart,
  setLimits,
} from './support/control';
import { Tally } from './support/games';
import { post, request } from './support/network';
import {
  begunMatch,
  connect,
  create,
  join,
  leave,
  RawSocket,
  startMatch,
  tableOf,
  until,
} from './support/people';

const HOUR_MS = 3_600_000;

const from = (address: string) => ({ 'CF-Connecting-IP': address });
const codeOf = (response: Response) => response.headers.get('Tavolo-Code') ?? undefined;

/** Repeats an attempt until it gives a refusal's code. Returns how many went through, and the code. */
async function untilRefused(attempt: (count: number) => Promise<string | undefined>) {
  for (let count = 0; count < 2000; count++) {
    const code = await attempt(count);
    if (code) return [count, code];
  }
  return ['never refused'];
}

beforeEach(async () => {
  await freezeTime();
});

test('renaming has a rate and a total, which outlasts a restart and leaves the match playable', async () => {
  await setLimits({ changesPerSeat: 70 });
  const {
    match,
    people: [ada, bob],
  } = await startMatch(Tally);
  const rename =
    ({ seat: { playerID, credentials } }) =>
    async (count) =>
      codeOf(
        await post(`/games/tally/${match.matchID}/update`, {
          playerID,
          credentials,
          newName: `${count}`,
        }),
      );
  expect(await untilRefused(rename(ada))).toEqual([60, 'too-many-requests']);
  await advanceTime(HOUR_MS);
  await restart(match);
  expect(await untilRefused(rename(ada))).toEqual([10, 'allowance-spent']);

  const [again, other] = [await connect(ada.seat), await connect(bob.seat)];
  expect(await again.act({ type: 'offer', kind: 'draw' })).toBe('allowance-spent');
  expect(await again.move('add', 1)).toBeUndefined();
  expect(await other.act({ type: 'offer', kind: 'draw' })).toBeUndefined();
  expect(await again.act({ type: 'answer', accept: false })).toBeUndefined();
  expect(await again.act({ type: 'resign' })).toBeUndefined();
});

test.each([
  [
    'moving and taking back',
    60,
    { bots: { 1: 1 } },
    async (ada) => (await ada.move('add', 1)) ?? ada.act({ type: 'offer', kind: 'takeback' }),
  ],
  [
    'seating and removing a bot',
    30,
    { numPlayers: 2, bots: { 1: 1 } },
    async (ada) =>
      (await ada.act({ type: 'unseatBot', seat: '1' })) ??
      ada.act({ type: 'seatBot', seat: '1', level: 1 }),
  ],
  [
    'wishing for a rematch and withdrawing',
    30,
    {},
    async (ada) => {
      await ada.act({ type: 'resign' });
      return (await ada.act({ type: 'rematch' })) ?? ada.act({ type: 'withdraw' });
    },
  ],
])('%s counts against the same allowance', async (_, rounds, options, attempt) => {
  const [ada] = (await startMatch(Tally, options)).people;
  expect(await untilRefused(() => attempt(ada))).toEqual([rounds, 'too-many-requests']);
});

test('joining and leaving has a rate for an address, and a total for the match', async () => {
  await setLimits({ rejoinsPerMatch: 40 });
  const match = await create(Tally);
  await join(match);
  const visit = (address) => async () => {
    const response = await post(
      `/games/tally/${match.matchID}/join`,
      { playerName: 'A' },
      from(address),
    );
    if (!response.ok) return codeOf(response);
    await leave({
      ...match,
      playerID: '1',
      credentials: (await response.json()).playerCredentials,
    });
    return undefined;
  };
  expect(await untilRefused(visit('one'))).toEqual([32, 'too-many-requests']);
  expect(await untilRefused(visit('another'))).toEqual([9, 'allowance-spent']);
});

test('chat is counted by seat, whatever the socket, in a minute and in all', async () => {
  await setLimits({ chatLinesPerSeat: 80 });
  const [ada, bob] = (await startMatch(Tally)).people;
  const chatOnNewSocket = async ({ seat }) => {
    const raw = await RawSocket.hello(seat);
    return untilRefused(async (count) => (await raw.ask({ type: 'chat', id: `${count}` })).code);
  };
  expect(await chatOnNewSocket(ada)).toEqual([60, 'too-many-messages']);
  expect(await chatOnNewSocket(ada)).toEqual([0, 'too-many-messages']);
  await advanceTime(60_000, ada, bob);
  expect(await chatOnNewSocket(ada)).toEqual([20, 'allowance-spent']);
  expect(await chatOnNewSocket(bob)).toEqual([60, 'too-many-messages']);
});

test('connecting and closing has a rate, and past its total writes nothing but still plays', async () => {
  await setLimits({ connectsPerMinute: 8, visitsPerSeat: 8 });
  const {
    match,
    people: [ada, bob],
  } = await begunMatch({ unlisted: false });
  const isGone = () => until(() => !bob.table.seats[0].connected);
  ada.client.stop();
  await isGone();
  async function visit() {
    const raw = await RawSocket.hello(ada.seat);
    await bob.socket.flush();
    raw.close();
    await isGone();
    return raw.frames[0].code;
  }
  expect(await untilRefused(visit)).toEqual([7, 'too-many-requests']);

  await advanceTime(60_000, bob);
  await tableOf(match);
  await until(async () => !(await listingOf(match)).players[0].isConnected);
  await Promise.all([objectOf(match).takeRows(), directory().takeRows()]);
  for (let count = 0; count < 5; count++) expect(await visit()).toBeUndefined();
  const rows = await Promise.all([objectOf(match).takeRows(), directory().takeRows()]);
  expect(rows.map(({ written }) => written)).toEqual([0, 0]);
  expect(await (await connect(ada.seat)).move('add', 1)).toBeUndefined();
});

test('a second socket that comes and goes is a visit too', async () => {
  await setLimits({ visitsPerSeat: 3 });
  const { match, people } = await begunMatch({ unlisted: false });
  for (let count = 0; count < 3; count++) (await RawSocket.hello(people[0].seat)).close();
  await passTime(match, 60_000, ...people);
  const alarm = await alarmOf(match);
  await objectOf(match).takeRows();
  (await RawSocket.hello(people[0].seat)).close();
  await people[1].socket.flush();
  expect([(await objectOf(match).takeRows()).written, await alarmOf(match)]).toEqual([0, alarm]);
});

describe('an address', () => {
  test('is told when an hourly rate allows one more', async () => {
    await setLimits({ matchesPerHour: 2 });
    const make = () => post('/games/tally/create', {}, from('hourly'));
    await Promise.all([make(), make()]);
    expect((await make()).headers.get('Retry-After')).toBe('1800');
  });

  test.each([
    '/games',
    '/games/tally?updatedAfter=1',
    '/api/tables',
    '/m/nothing',
    '/api/device/matches',
  ])('has a rate on %s, which is not another’s', async (path) => {
    await setLimits({ requestsPerMinute: 5 });
    const get = (address) => request(path, { headers: from(address + path) });
    const refused = async () => ((await get('rude')).status === 429 ? 'refused' : undefined);
    expect(await untilRefused(refused)).toEqual([5, 'refused']);
    const response = await get('rude');
    expect([codeOf(response), response.headers.get('Retry-After')]).toEqual([
      'too-many-requests',
      '60',
    ]);
    expect((await get('polite')).status).not.toBe(429);
    await advanceTime(12_000);
    expect((await get('rude')).status).not.toBe(429);
  });

  test('has an hourly rate on what can write: its sockets, and apart from those its chat', async () => {
    await setLimits({ writesPerHour: 3 });
    const seats = [await join(await create(Tally)), await join(await create(Tally))];
    const sockets = [];
    for (const seat of [...seats, ...seats])
      sockets.push(await RawSocket.hello(seat, from('writer')));
    expect(sockets[3].frames[0]).toMatchObject({ code: 'too-many-requests', final: false });
    const say = async (count) =>
      (await sockets[count % 2].ask({ type: 'chat', id: `${count}` })).code;
    expect(await untilRefused(say)).toEqual([3, 'too-many-requests']);
    expect((await request('/games', { headers: from('writer') })).status).toBe(200);
  });

  test('has an hourly rate on what reads many rows, which leaves it the plain listing', async () => {
    const { matchID } = await create(Tally);
    await setLimits({ writesPerHour: 3 });
    const headers = { 'CF-Connecting-IP': crypto.randomUUID() };
    const long = [
      `/api/matches/${matchID}/record`,
      '/games/tally?updatedAfter=1',
      '/games/tally?updatedBefore=1',
    ];
    const statuses: number[] = [];
    for (const path of [...long, ...long, '/games/tally'])
      statuses.push((await request(path, { headers })).status);
    expect(statuses).toEqual([200, 200, 200, 429, 429, 429, 200]);
  });

  test('has an hourly rate on matches, and raising the one by the minute raises it', async () => {
    const make = (address) => async () =>
      codeOf(await post('/games/tally/create', { numPlayers: 2, unlisted: true }, from(address)));
    await setLimits({ matchesPerHour: 4 });
    expect(await untilRefused(make('maker'))).toEqual([4, 'too-many-matches']);

    await setLimits({ matchesPerMinute: 240 });
    const refusal = async () => (await request('/games', { headers: from('busy') })).text();
    const texts = await Promise.all(Array.from({ length: 3001 }, refusal));
    expect(texts.filter((text) => text.includes('3000 requests a minute'))).toHaveLength(1);
  });
});

test('no request for a listed match makes more than two calls, or writes more than a handful of rows', async () => {
  const spent = {};
  async function measure(name, match, send) {
    await Promise.all([
      hostControl().takeObjectCalls(),
      objectOf(match).takeRows(),
      directory().takeRows(),
    ]);
    const reply = await send();
    const calls = await hostControl().takeObjectCalls();
    const rows =
      (await objectOf(match).takeRows()).written + (await directory().takeRows()).written;
    spent[name] = calls <= 2 && rows <= 6 ? 'within' : { calls, rows };
    return reply;
  }
  const match = await create(Tally, { unlisted: false });
  const path = `/games/tally/${match.matchID}`;
  await connect(await measure('join', match, () => join(match)));
  await until(async () => (await listingOf(match)).players[0].isConnected);
  const guest = await measure('fill', match, () => join(match));
  await measure('rename', match, () => post(`${path}/update`, { ...guest, game: 0, newName: 'B' }));
  await measure('leave', match, () => leave(guest));
  for (const read of [
    path,
    `/m/${match.matchID}`,
    `/api/matches/${match.matchID}/record`,
    '/games/tally?updatedAfter=1',
    '/api/tables',
  ]) {
    await measure(read, match, async () => (await request(read)).text());
  }
  expect(Object.entries(spent).filter(([, cost]) => cost !== 'within')).toEqual([]);
});
