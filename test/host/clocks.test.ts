import { describe, expect, test } from 'vitest';
import { CLAIM_AFTER_MS, mayAct } from '../../protocol/permissions';
import { timeLeftMs } from '../../protocol/table';
import { alarmOf, advanceTime, restart, fireAlarm, rowsOf, freezeTime } from './support/control';
import { Auction, Tally } from './support/games';
import {
  connect,
  create,
  join,
  flushAll,
  startMatch,
  tableOf,
  until,
  RawSocket,
} from './support/people';

const BANK = { kind: 'bank', seconds: 300, increment: 2 };
const CLAIM = { type: 'claim' } as const;

const timesOf = ({ table: { clock } }) =>
  clock.remainingMs.map((_, side) => timeLeftMs(clock, side, Date.now()));

test('clocks start when the last seat is taken', async () => {
  await freezeTime();
  const match = await create(Tally, { clock: BANK });
  const ada = await connect(await join(match));
  await advanceTime(1_000_000, ada);
  expect(ada.table.clock).toEqual({ control: BANK, remainingMs: [300_000, 300_000] });
  await join(match);
  await flushAll(ada);
  expect(ada.table.clock?.running).toEqual({ side: 0, since: Date.now() });
  expect(await alarmOf(match)).toBe(Date.now() + 300_000);
});

test('a bank is charged, gains its increment, and waits for a move to play out', async () => {
  await freezeTime();
  const [ada, bob] = (await startMatch(Tally, { clock: BANK })).people;
  await advanceTime(10_000);
  await ada.move('add', 1, 3000);
  await advanceTime(3000, bob);
  expect(timesOf(bob)).toEqual([292_000, 300_000]);
  await advanceTime(500);
  await bob.move('add', 1, 3000);
  await ada.move('add', 1);
  expect(timesOf(ada)).toEqual([294_000, 301_500]);
});

test('a time limit per move starts afresh with each move', async () => {
  await freezeTime();
  const [ada, bob] = (await startMatch(Tally, { clock: { kind: 'move', seconds: 30 } })).people;
  await advanceTime(29_999);
  await ada.move('add', 1);
  await advanceTime(1000, bob);
  expect(timesOf(bob)).toEqual([30_000, 29_000]);
});

test('a takeback gives no time back', async () => {
  await freezeTime();
  const [ada, bob] = (await startMatch(Tally, { clock: BANK })).people;
  await advanceTime(10_000);
  await ada.move('add', 1);
  await ada.act({ type: 'offer', kind: 'takeback' });
  await advanceTime(5000);
  await bob.act({ type: 'answer', accept: true });
  await advanceTime(1000);
  expect(timesOf(bob)).toEqual([291_000, 295_000]);
});

test("when all may move, another's move neither stops nor adds to the running clock", async () => {
  await freezeTime();
  const [, bob] = (await startMatch(Auction, { clock: BANK })).people;
  await advanceTime(4000);
  await bob.move('bid', 'one');
  await advanceTime(1000);
  expect(timesOf(bob)).toEqual([295_000, 300_000]);
});

describe('a flag', () => {
  test('falls by itself with every tab closed', async () => {
    const match = await create(Tally, { clock: { kind: 'move', seconds: 0.05 } });
    await join(match);
    await join(match);
    // Read from storage, since asking the host would itself settle the flag.
    await until(async () => JSON.stringify(await rowsOf(match)).includes('gameover'));
    const { gameover, clock } = await tableOf(match);
    expect(gameover).toMatchObject({ winner: '1', reason: 'time' });
    expect(clock).toEqual({ control: { kind: 'move', seconds: 0.05 }, remainingMs: [0, 50] });
  });

  test('does not fall at an early alarm, and falls only once at repeated ones', async () => {
    const start = await freezeTime();
    const match = await create(Tally, { clock: BANK });
    await join(match);
    await join(match);
    const before = await rowsOf(match);
    await advanceTime(299_000);
    await restart(match);
    await fireAlarm(match);
    await fireAlarm(match);
    expect(await rowsOf(match)).toEqual(before);
    expect(await alarmOf(match)).toBe(start + 300_000);

    await advanceTime(1000);
    await fireAlarm(match);
    const after = await rowsOf(match);
    expect(after).toHaveLength(before.length + 1);
    await restart(match);
    await fireAlarm(match);
    expect(await rowsOf(match)).toEqual(after);
  });

  test('has fallen for a move that comes before the alarm', async () => {
    await freezeTime();
    const [ada] = (await startMatch(Tally, { clock: BANK })).people;
    await advanceTime(300_000);
    expect(await ada.move('add', 1)).toBe('match-over');
    expect(ada.state).toMatchObject({ G: { total: 0 }, ctx: { gameover: { reason: 'time' } } });
  });

  test('moves the alarm only when it would fall sooner', async () => {
    const start = await freezeTime();
    const { match, people } = await startMatch(Tally, { clock: { ...BANK, increment: 0 } });
    await advanceTime(290_000);
    await people[0].move('add', 1);
    expect(await alarmOf(match)).toBe(start + 300_000);
    await advanceTime(10_000, ...people);
    await fireAlarm(match);
    expect(await alarmOf(match)).toBe(start + 590_000);
    await people[1].move('add', 1);
    expect(await alarmOf(match)).toBe(start + 310_000);
  });
});

describe('claiming the win', () => {
  const LONG = { clock: { kind: 'bank', seconds: 3600, increment: 0 } };

  test('is allowed once the opponent has been gone for a minute', async () => {
    await freezeTime();
    const [ada, bob] = (await startMatch(Tally, LONG)).people;
    await advanceTime(5000);
    bob.client.stop();
    await until(() => ada.table.seats[1].goneSince === Date.now());
    await advanceTime(CLAIM_AFTER_MS - 1);
    expect(mayAct(ada.table, '0', CLAIM, Date.now())).toBe(false);
    expect(await ada.act(CLAIM)).toBe('not-allowed');
    await advanceTime(1);
    expect(mayAct(ada.table, '0', CLAIM, Date.now())).toBe(true);
    await ada.act(CLAIM);
    expect(ada.table.gameover).toMatchObject({ winner: '0', reason: 'abandonment' });
  });

  test.each([
    ['in an untimed match', {}],
    ["while the opponent's partner is there", { ...LONG, numPlayers: 4 }],
  ])('is refused %s', async (_, options) => {
    await freezeTime();
    const [ada, bob] = (await startMatch(Tally, options)).people;
    bob.client.stop();
    await until(() => !ada.table.seats[1].connected);
    await advanceTime(10 * CLAIM_AFTER_MS);
    expect(await ada.act(CLAIM)).toBe('not-allowed');
  });

  test('is not handed to whoever returns first from a deploy', async () => {
    await freezeTime();
    const { match, people } = await startMatch(Tally, LONG);
    for (const { socket } of people) socket.state = 'down';
    await restart(match);
    await advanceTime(10 * CLAIM_AFTER_MS);
    const ada = await connect(people[0].seat);
    expect(await ada.act(CLAIM)).toBe('not-allowed');
    expect(ada.table).toMatchObject({ status: 'playing', seats: [{}, { goneSince: Date.now() }] });
  });

  test('is allowed against a socket that went silent without closing', async () => {
    await freezeTime();
    const { people } = await startMatch(Tally, LONG);
    people[1].socket.state = 'stalled';
    const raw = await RawSocket.hello(people[0].seat);
    await advanceTime(2 * CLAIM_AFTER_MS, people[0]);
    await raw.ask({ type: 'time' });
    expect(await people[0].act(CLAIM)).toBeUndefined();
  });
});
