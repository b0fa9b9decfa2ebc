import { describe, expect, test } from 'vitest';
import { CLAIM_AFTER_MS, mayAct } from '../../protocol/permissions';
import { timeLeftMs } from '../../protocol/table';
import { alarmOf, pass, restart, ring, rowsOf, stopTime } from './support/backstage';
import { Auction, Tally } from './support/games';
import { arrive, create, join, settle, sitDown, tableOf, until, Wire } from './support/people';

const BANK = { kind: 'bank', seconds: 300, increment: 2 };
const CLAIM = { type: 'claim' } as const;

const timesOf = ({ table: { clock } }) =>
  clock.remainingMs.map((_, side) => timeLeftMs(clock, side, Date.now()));

test('clocks start when the last seat is taken', async () => {
  await stopTime();
  const match = await create(Tally, { clock: BANK });
  const ada = await arrive(await join(match));
  await pass(1_000_000, ada);
  expect(ada.table.clock).toEqual({ control: BANK, remainingMs: [300_000, 300_000] });
  await join(match);
  await settle(ada);
  expect(ada.table.clock?.running).toEqual({ side: 0, since: Date.now() });
  expect(await alarmOf(match)).toBe(Date.now() + 300_000);
});

test('a bank is charged, gains its increment, and waits for a move to play out', async () => {
  await stopTime();
  const [ada, bob] = (await sitDown(Tally, { clock: BANK })).people;
  await pass(10_000);
  await ada.move('add', 1, 3000);
  await pass(3000, bob);
  expect(timesOf(bob)).toEqual([292_000, 300_000]);
  await pass(500);
  await bob.move('add', 1, 3000);
  await ada.move('add', 1);
  expect(timesOf(ada)).toEqual([294_000, 301_500]);
});

test('a limit a move starts afresh with each', async () => {
  await stopTime();
  const [ada, bob] = (await sitDown(Tally, { clock: { kind: 'move', seconds: 30 } })).people;
  await pass(29_999);
  await ada.move('add', 1);
  await pass(1000, bob);
  expect(timesOf(bob)).toEqual([30_000, 29_000]);
});

test('a takeback gives no time back', async () => {
  await stopTime();
  const [ada, bob] = (await sitDown(Tally, { clock: BANK })).people;
  await pass(10_000);
  await ada.move('add', 1);
  await ada.act({ type: 'offer', kind: 'takeback' });
  await pass(5000);
  await bob.act({ type: 'answer', accept: true });
  await pass(1000);
  expect(timesOf(bob)).toEqual([291_000, 295_000]);
});

test("when all may move, another's move neither stops nor feeds the running clock", async () => {
  await stopTime();
  const [, bob] = (await sitDown(Auction, { clock: BANK })).people;
  await pass(4000);
  await bob.move('bid', 'one');
  await pass(1000);
  expect(timesOf(bob)).toEqual([295_000, 300_000]);
});

describe('a flag', () => {
  test('falls by itself with every tab closed', async () => {
    const match = await create(Tally, { clock: { kind: 'move', seconds: 0.05 } });
    await join(match);
    await join(match);
    // Read from storage, since asking the host would itself look for a fallen flag.
    await until(async () => JSON.stringify(await rowsOf(match)).includes('gameover'));
    const { gameover, clock } = await tableOf(match);
    expect(gameover).toMatchObject({ winner: '1', reason: 'time' });
    expect(clock).toEqual({ control: { kind: 'move', seconds: 0.05 }, remainingMs: [0, 50] });
  });

  test('does not fall to an early alarm, and falls once to repeated ones', async () => {
    const start = await stopTime();
    const match = await create(Tally, { clock: BANK });
    await join(match);
    await join(match);
    const before = await rowsOf(match);
    await pass(299_000);
    await restart(match);
    await ring(match);
    await ring(match);
    expect(await rowsOf(match)).toEqual(before);
    expect(await alarmOf(match)).toBe(start + 300_000);

    await pass(1000);
    await ring(match);
    const after = await rowsOf(match);
    expect(after).toHaveLength(before.length + 1);
    await restart(match);
    await ring(match);
    expect(await rowsOf(match)).toEqual(after);
  });

  test('has fallen for a move that comes before the alarm', async () => {
    await stopTime();
    const [ada] = (await sitDown(Tally, { clock: BANK })).people;
    await pass(300_000);
    expect(await ada.move('add', 1)).toBe('match-over');
    expect(ada.state).toMatchObject({ G: { total: 0 }, ctx: { gameover: { reason: 'time' } } });
  });

  test('moves the alarm only when it would fall sooner', async () => {
    const start = await stopTime();
    const { match, people } = await sitDown(Tally, { clock: { ...BANK, increment: 0 } });
    await pass(290_000);
    await people[0].move('add', 1);
    expect(await alarmOf(match)).toBe(start + 300_000);
    await pass(10_000, ...people);
    await ring(match);
    expect(await alarmOf(match)).toBe(start + 590_000);
    await people[1].move('add', 1);
    expect(await alarmOf(match)).toBe(start + 310_000);
  });
});

describe('claiming the win', () => {
  const LONG = { clock: { kind: 'bank', seconds: 3600, increment: 0 } };

  test('is open once the opponent has been gone for a minute', async () => {
    await stopTime();
    const [ada, bob] = (await sitDown(Tally, LONG)).people;
    await pass(5000);
    bob.client.stop();
    await until(() => ada.table.seats[1].goneSince === Date.now());
    await pass(CLAIM_AFTER_MS - 1);
    expect(mayAct(ada.table, '0', CLAIM, Date.now())).toBe(false);
    expect(await ada.act(CLAIM)).toBe('not-allowed');
    await pass(1);
    expect(mayAct(ada.table, '0', CLAIM, Date.now())).toBe(true);
    await ada.act(CLAIM);
    expect(ada.table.gameover).toMatchObject({ winner: '0', reason: 'abandonment' });
  });

  test.each([
    ['in an untimed match', {}],
    ["while the opponent's partner is there", { ...LONG, numPlayers: 4 }],
  ])('is closed %s', async (_, options) => {
    await stopTime();
    const [ada, bob] = (await sitDown(Tally, options)).people;
    bob.client.stop();
    await until(() => !ada.table.seats[1].connected);
    await pass(10 * CLAIM_AFTER_MS);
    expect(await ada.act(CLAIM)).toBe('not-allowed');
  });

  test('is not handed to whoever returns first from a deploy', async () => {
    await stopTime();
    const { match, people } = await sitDown(Tally, LONG);
    for (const { cable } of people) cable.state = 'down';
    await restart(match);
    await pass(10 * CLAIM_AFTER_MS);
    const ada = await arrive(people[0].ticket);
    expect(await ada.act(CLAIM)).toBe('not-allowed');
    expect(ada.table).toMatchObject({ status: 'playing', seats: [{}, { goneSince: Date.now() }] });
  });

  test('is open against a socket that went silent without closing', async () => {
    await stopTime();
    const { people } = await sitDown(Tally, LONG);
    people[1].cable.state = 'stalled';
    const wire = await Wire.greet(people[0].ticket);
    await pass(2 * CLAIM_AFTER_MS, people[0]);
    await wire.ask({ type: 'time' });
    expect(await people[0].act(CLAIM)).toBeUndefined();
  });
});
