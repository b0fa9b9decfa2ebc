import { beforeEach, describe, expect, test, vi } from 'vitest';
import { timeLeftMs } from '../../protocol/table';
import {
  advanceTime,
  alarmOf,
  breakWrites,
  DAY_MS,
  fireAlarm,
  freezeTime,
  hostControl,
  objectOf,
  restart,
  rowsOf,
  storedStepsOf,
  setLimits,
} from './support/control';
import { Auction, Sketch, Tally, UNVIEWABLE } from './support/games';
import {
  begunMatch,
  connect,
  create,
  flushAll,
  join,
  leave,
  playRound,
  RawSocket,
  startMatch,
  tableOf,
  until,
} from './support/people';

const BANK = { kind: 'bank', seconds: 300, increment: 2 };
const PER_MOVE = { kind: 'move', seconds: 30 };
const TAKEBACK = { type: 'offer', kind: 'takeback' } as const;
const YES = { type: 'answer', accept: true } as const;

const timesOf = ({ table: { clock } }) =>
  clock.remainingMs.map((_, side) => timeLeftMs(clock, side, Date.now()));

// A client measures its thinking by the real time, so all of a frozen time's advance looks like lag.
beforeEach(async () => {
  await setLimits({ lagCreditMs: 0 });
  await freezeTime();
});

describe('a side’s clock starts with its first move', () => {
  test.each(['0', '1'])(
    'so if nobody moves there is no result, and seat %s may abort',
    async (seat) => {
      const { match, people } = await startMatch(Tally, { clock: { kind: 'move', seconds: 3 } });
      await advanceTime(DAY_MS, ...people);
      await fireAlarm(match);
      expect(await tableOf(match)).toMatchObject({ status: 'playing', begun: [] });
      expect(timesOf(people[0])).toEqual([3000, 3000]);
      await people[seat].act({ type: 'abort' });
      expect((await tableOf(match)).gameover).toMatchObject({ reason: 'aborted' });
    },
  );

  test('and not with the other side’s', async () => {
    const {
      match,
      people: [ada, bob],
    } = await startMatch(Tally, { clock: BANK });
    await ada.move('add', 1);
    await advanceTime(DAY_MS, ada, bob);
    expect(await bob.move('add', 1)).toBeUndefined();
    expect(bob.table.clock).toEqual({
      control: BANK,
      remainingMs: [300_000, 300_000],
      running: { side: 0, since: Date.now() },
    });
    expect(await alarmOf(match)).toBe(Date.now() + 300_000);
  });

  test('nor with the move of a partner who is a bot', async () => {
    const { match, people } = await startMatch(Tally, {
      numPlayers: 4,
      bots: { 0: 1 },
      clock: BANK,
    });
    await fireAlarm(match);
    await people[0].move('add', 1);
    expect(people[0].table).toMatchObject({ toMove: ['2'], begun: [1] });
    expect(people[0].table.clock?.running).toBeUndefined();
  });

  test('and stays started when that move is taken back', async () => {
    const [ada, bob] = (await begunMatch({ clock: BANK })).people;
    await ada.act(TAKEBACK);
    await bob.act(YES);
    expect(bob.table).toMatchObject({ moved: [], begun: [0, 1], clock: { running: { side: 0 } } });
    expect(await bob.act({ type: 'abort' })).toBe('not-allowed');
  });
});

test('a bank is charged, gains its increment, and waits for a move to play out', async () => {
  const [ada, bob] = (await begunMatch({ clock: BANK })).people;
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
  const [ada, bob] = (await begunMatch({ clock: PER_MOVE })).people;
  await advanceTime(29_999);
  await ada.move('add', 1);
  await advanceTime(1000, bob);
  expect(timesOf(bob)).toEqual([30_000, 29_000]);
});

test('when all may move, a seat that has done so is timed again only once the others have', async () => {
  const [ada, bob] = (await startMatch(Auction, { clock: BANK })).people;
  await ada.move('bid', 'one');
  await advanceTime(4000);
  await bob.move('bid', 'one');
  await advanceTime(1000);
  expect(timesOf(bob)).toEqual([299_000, 299_000]);
});

test('a clock stops while nobody plays against it, and keeps the time used', async () => {
  const {
    match,
    people: [ada, bob],
  } = await begunMatch({ clock: BANK });
  await advanceTime(10_000);
  await leave(bob.seat);
  await advanceTime(DAY_MS, ada);
  await join(match);
  await advanceTime(1000, ada);
  expect(timesOf(ada)).toEqual([289_000, 300_000]);
});

describe('no time is made', () => {
  test('by a takeback, which also takes the increment back', async () => {
    const [ada, bob] = (await begunMatch({ clock: BANK })).people;
    await advanceTime(10_000);
    await ada.move('add', 1);
    await ada.act(TAKEBACK);
    await advanceTime(5000);
    await bob.act(YES);
    await advanceTime(2000 + 1000);
    expect(timesOf(bob)).toEqual([289_000, 295_000]);
  });

  test('by moving and taking back against a bot', async () => {
    const {
      match,
      people: [ada],
    } = await startMatch(Tally, { clock: BANK, bots: { 1: 1 } });
    await ada.move('add', 1);
    await fireAlarm(match);
    await advanceTime(7);
    for (let round = 0; round < 3; round++) {
      await advanceTime(1000);
      await ada.move('add', 1);
      await fireAlarm(match);
      await ada.act(TAKEBACK);
      await advanceTime(2000);
    }
    expect(timesOf(ada)[0]).toBe(297_000);
  });

  test('by undo and redo', async () => {
    const [ada] = (await startMatch(Sketch, { clock: BANK })).people;
    await ada.move('draw', 'first');
    for (const again of [
      () => ada.client.moves.draw('a'),
      () => ada.client.redo(),
      () => ada.client.moves.draw('b'),
    ]) {
      await advanceTime(1000);
      await ada.attempt(again);
      await ada.attempt(() => ada.client.undo());
    }
    expect(ada.refusals).toEqual([]);
    expect(timesOf(ada)).toEqual([297_000, 300_000]);
  });
});

test.each([
  ['there', 2000],
  ['away', 60_000],
])(
  'a move that is taken back has its whole limit, from when an asker who is %s can see it',
  async (where, pauseMs) => {
    const {
      match,
      people: [ada, bob],
    } = await begunMatch({ clock: { kind: 'move', seconds: 15 } });
    await advanceTime(11_000);
    await ada.move('add', 1);
    await ada.act(TAKEBACK);
    if (where === 'away') ada.client.stop();
    await until(async () => (await tableOf(match)).seats[0].connected === (where === 'there'));
    await advanceTime(9000);
    await bob.act(YES);
    expect(bob.table.clock).toMatchObject({
      remainingMs: [15_000, 15_000],
      running: { side: 0, since: Date.now() + pauseMs },
    });
  },
);

describe('lag', () => {
  const NO_INCREMENT = { ...BANK, increment: 0 };
  const moveAfter = (thinkMs?: number) => ({
    type: 'move',
    name: 'add',
    args: [1],
    stateID: 2,
    thinkMs,
  });
  beforeEach(() => setLimits({}));

  test.each([
    ['is not charged', 2400, 2000, 2000],
    ['is charged to a client that does not report it', 2400, undefined, 2400],
    ['gains a lying client a second at most', 10_000, 0, 9000],
    ['never adds time', 300, 0, 0],
    ['is not invented by a report that is too long', 2400, 9000, 2400],
  ])('%s', async (_, elapsedMs, thinkMs, chargedMs) => {
    const { match, people } = await begunMatch({ clock: NO_INCREMENT });
    const raw = await RawSocket.hello(people[0].seat);
    await advanceTime(elapsedMs);
    await raw.ask(moveAfter(thinkMs));
    expect((await tableOf(match)).clock?.remainingMs).toEqual([300_000 - chargedMs, 300_000]);
  });

  test.each([5, 15, 60])('gains a liar under a tenth of a bank of %i seconds', async (seconds) => {
    const { match, people } = await begunMatch({ clock: { ...NO_INCREMENT, seconds } });
    const raw = await RawSocket.hello(people[0].seat);
    let usedMs = 0;
    for (let stateID = 2; !(await tableOf(match)).gameover; stateID += 2) {
      await advanceTime(800, people[1]);
      if ((await raw.ask({ ...moveAfter(0), stateID })).table?.status) break;
      usedMs += 800;
      await people[1].move('add', 1);
    }
    expect(usedMs).toBeGreaterThan(seconds * 1000 - 800);
    expect(usedMs).toBeLessThan(seconds * 1100);
  });

  test('gains a liar under a tenth of a limit a move', async () => {
    const { people } = await begunMatch({ clock: { kind: 'move', seconds: 3 } });
    const raw = await RawSocket.hello(people[0].seat);
    await advanceTime(3300);
    await raw.ask(moveAfter(0));
    await flushAll(...people);
    expect(people[1].table.gameover).toMatchObject({ winner: '1', reason: 'time' });
  });

  test('is reported by the transport: three quick moves over a 400 ms round trip', async () => {
    const [ada, bob] = (await begunMatch({ clock: NO_INCREMENT })).people;
    const began = performance.now();
    for (let round = 0; round < 3; round++) {
      await advanceTime(400);
      await playRound([ada, bob]);
    }
    // The host's time is frozen, so the only real time is what the client reports as its thinking.
    const reported = ada.socket.sent.flatMap((frame) => JSON.parse(frame).thinkMs ?? []);
    const thoughtMs = reported.reduce((sum, ms) => sum + Math.min(ms, 400), 0);
    expect([reported.length, timesOf(ada)[0]]).toEqual([3, 300_000 - thoughtMs]);
    expect(reported[1] + reported[2]).toBeLessThanOrEqual(performance.now() - began + 2);
  });

  test.each([
    ['counts if it was made in time', 299_900, undefined],
    ['loses if it was not', 300_100, 'time'],
    ['loses if the client does not say', undefined, 'time'],
  ])('a move that arrives just after the flag %s', async (_, thinkMs, reason) => {
    const { match, people } = await begunMatch({ clock: NO_INCREMENT });
    const raw = await RawSocket.hello(people[0].seat);
    await advanceTime(300_500, ...people);
    await raw.ask('');
    await fireAlarm(match);
    expect(await alarmOf(match)).toBe(Date.now() + 500);
    await raw.ask(moveAfter(thinkMs));
    expect((await tableOf(match)).gameover?.reason).toBe(reason);
  });

  test('is no moment in which a side whose time is up can still act', async () => {
    const [ada, bob] = (await begunMatch({ clock: NO_INCREMENT })).people;
    await bob.act({ type: 'offer', kind: 'draw' });
    await advanceTime(300_500);
    expect(await ada.act(YES)).toBe('match-over');
    expect(ada.table.gameover).toMatchObject({ winner: '1', reason: 'time' });
  });
});

describe('a player whom the host refuses for its own reasons', () => {
  test('keeps their time for as long as writes fail, and then gets a pause', async () => {
    const {
      match,
      people: [ada, bob],
    } = await begunMatch({ clock: PER_MOVE });
    await advanceTime(20_000);
    const repair = await breakWrites(() => objectOf(match), 'INSERT ON match');
    expect(await ada.move('add', 1)).toBe('unavailable');
    await advanceTime(60_000, ada, bob);
    await fireAlarm(match);
    await repair();
    await fireAlarm(match);
    await advanceTime(30_000, ada, bob);
    expect([ada.table.status, timesOf(ada)]).toEqual(['playing', [10_000, 30_000]]);

    await restart(match);
    await advanceTime(10_000);
    expect((await tableOf(match)).gameover).toMatchObject({ winner: '1', reason: 'time' });
  });

  test('but not for a move that breaks the game’s view', async () => {
    const match = await create(Auction, { clock: PER_MOVE });
    const [ada, bob] = [await connect(await join(match)), await connect(await join(match))];
    for (const person of [ada, bob]) await person.move('bid', 'one');
    await advanceTime(29_000);
    expect(await ada.move('bid', UNVIEWABLE)).toBe('game-failed');
    expect(timesOf(ada)).toEqual([1000, 1000]);
  });

  test('nor for one that is illegal', async () => {
    const [ada] = (await begunMatch({ clock: PER_MOVE })).people;
    expect(await ada.move('add', 0)).toBe('invalid-move');
    await advanceTime(1000);
    expect(timesOf(ada)).toEqual([29_000, 30_000]);
  });
});

test('a bot’s thinking is not charged to a person, although the time stands still for it', async () => {
  const {
    match,
    people: [ada],
  } = await startMatch(Tally, { clock: BANK, bots: { 1: 1 } });
  await ada.move('add', 1);
  await objectOf(match).addTimeAtNextSync(5000);
  await fireAlarm(match);
  await flushAll(ada);
  expect(ada.table.clock?.running).toEqual({
    side: 0,
    since: Date.now() + 5000 + Tally.table!.windUpMs!,
  });
});

describe('a flag', () => {
  test('falls by itself with every tab closed', async () => {
    vi.useRealTimers();
    await hostControl().setTime(undefined);
    const match = await create(Sketch, { clock: { kind: 'move', seconds: 0.05 } });
    const raw = await RawSocket.hello(await join(match));
    await join(match);
    raw.send({ type: 'move', name: 'draw', args: ['a'], stateID: 0 });
    raw.close();
    // Read from storage, since asking the host would itself settle the flag.
    await until(async () => JSON.stringify(await rowsOf(match)).includes('gameover'));
    const { gameover, clock } = await tableOf(match);
    expect(gameover).toMatchObject({ winner: '1', reason: 'time' });
    expect(clock).toEqual({ control: { kind: 'move', seconds: 0.05 }, remainingMs: [0, 50] });
  });

  test('does not fall at an early alarm, and falls only once at repeated ones', async () => {
    const start = Date.now();
    const { match, people } = await begunMatch({ clock: BANK });
    for (const { socket } of people) socket.state = 'down';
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
    expect((await storedStepsOf(match)).map(({ state }) => state.ctx.gameover?.reason)).toEqual([
      undefined,
      undefined,
      undefined,
      'time',
    ]);
    await restart(match);
    await fireAlarm(match);
    expect(await rowsOf(match)).toEqual(after);
  });

  test('has fallen for a move that comes before the alarm', async () => {
    const [ada] = (await begunMatch({ clock: BANK })).people;
    await advanceTime(300_000);
    expect(await ada.move('add', 1)).toBe('match-over');
    expect(ada.state).toMatchObject({ G: { total: 2 }, ctx: { gameover: { reason: 'time' } } });
  });

  test('moves the alarm only when it would fall sooner', async () => {
    const start = Date.now();
    const { match, people } = await begunMatch({ clock: { ...BANK, increment: 0 } });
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
