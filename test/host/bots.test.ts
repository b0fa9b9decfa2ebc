import { expect, test, vi } from 'vitest';
import { Carrom, Ringo } from '../../games';
import {
  alarmOf,
  advanceTime,
  restart,
  fireAlarm,
  objectOf,
  passTime,
  rowsOf,
  storedStepsOf,
  setLimits,
  freezeTime,
  hostControl,
} from './support/control';
import { Auction, Tally } from './support/games';
import {
  connect,
  create,
  join,
  RawSocket,
  recordOf,
  flushAll,
  startMatch,
  tableOf,
  until,
} from './support/people';

test.each([Ringo, Carrom])('a seated bot opens a game of $name', async (game) => {
  const { match, people } = await startMatch(game, { bots: { 0: 1 } });
  await until(() => people[0].state._stateID > 0);
  const { players, steps } = await recordOf(match);
  expect(players).toEqual([{ name: 'Bot (level 1)', bot: 1 }, { name: 'Player 1' }]);
  expect(steps[1].move?.playerID).toBe('0');
});

test.each([
  [Ringo, 5, 'Bot (level 5)'],
  [Ringo, 7 / 3, 'Bot (level 2.33)'],
  [Carrom, 1.25, 'Bot (level 1.25)'],
])('a bot of any level from 1 to 5 is seated and plays: %#', async (game, level, name) => {
  const { match, people } = await startMatch(game, { bots: { 0: level } });
  await until(() => people[0].state._stateID > 0);
  expect((await recordOf(match)).players[0]).toEqual({ name, bot: level });
});

test('the maker seats a bot at a fraction only where the list of levels has one', async () => {
  const seatBot = (level: number) => ({ type: 'seatBot', seat: '1', level }) as const;
  const ada = await connect(await join(await create(Ringo)));
  expect(await ada.act(seatBot(0.75))).toBe('bad-bot');
  expect(await ada.act(seatBot(5.25))).toBe('bad-bot');
  await ada.act(seatBot(4.6));
  expect(ada.table.seats[1]).toMatchObject({ name: 'Bot (level 4.6)', bot: 4.6 });

  const bob = await connect(await join(await create(Tally)));
  expect(await bob.act(seatBot(1.5))).toBe('bad-bot');
});

test('six bot turns in a row all happen', async () => {
  const [ada] = (await startMatch(Tally, { numPlayers: 4, bots: { 0: 1, 1: 1, 2: 2 } })).people;
  await until(() => ada.state.G.total === 4);
  await ada.move('add', 10);
  await until(() => ada.table.toMove[0] === '3' && ada.state.G.total > 14);
  expect(ada.state.G.total).toBe(18);
});

test("a bot waits for the last move to play out, and the clock waits for the bot's wind-up", async () => {
  await setLimits({ botPauseMs: 500 });
  await freezeTime();
  const clock = { kind: 'move', seconds: 60 };
  const { match, people } = await startMatch(Tally, { bots: { 1: 2 }, clock });
  const [ada] = people;
  await ada.move('add', 1, 3000);
  expect(ada.table.clock?.running).toBeUndefined();
  await advanceTime(3400);
  await fireAlarm(match);
  await flushAll(ada);
  expect(ada.state.G.total).toBe(1);
  await advanceTime(100);
  await fireAlarm(match);
  await flushAll(ada);
  expect(ada.state.G.total).toBe(3);
  expect(ada.table.clock?.running).toEqual({ side: 0, since: Date.now() + Tally.table!.windUpMs! });
});

test('a bot stops while nobody is connected, keeps its time, and replies after a restart', async () => {
  await freezeTime();
  const clock = { kind: 'move', seconds: 5 };
  const { match, people } = await startMatch(Tally, { bots: { 1: 2 }, clock });
  await people[0].move('add', 1);
  people[0].client.stop();
  await until(async () => !(await tableOf(match)).seats[0].connected);
  const before = await rowsOf(match);
  await advanceTime(60_000);
  await fireAlarm(match);
  expect(await rowsOf(match)).toEqual(before);
  expect(await alarmOf(match)).toBeGreaterThan(Date.now() + 1e9);

  await restart(match);
  const ada = await connect(people[0].seat);
  expect(await alarmOf(match)).toBeLessThan(Date.now() + 100);
  await fireAlarm(match);
  await until(() => ada.state.G.total === 3);
});

/** A match against a bot, whose player's timers run only as `pass` says. */
async function botMatch() {
  await setLimits({ botPauseMs: 500 });
  const now = await freezeTime();
  const { match, people } = await startMatch(Tally, { bots: { 1: 2 } });
  const [ada] = people;
  vi.useRealTimers();
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'], now });
  const pass = async (ms: number) => {
    await hostControl().setTime(Date.now() + ms);
    vi.advanceTimersByTime(ms);
    await flushAll(ada);
    await objectOf(match).fireTimer();
    await flushAll(ada);
  };
  return { match, ada, pass };
}

test.each([
  { playoutMs: 0, wakes: 0 },
  { playoutMs: 3000, wakes: 6 },
])("a bot's reply after $playoutMs ms sets no alarm", async ({ playoutMs, wakes }) => {
  const { match, ada, pass } = await botMatch();
  for (let round = 0; round < 6; round++) {
    if (round === 1) await objectOf(match).takeRows();
    await ada.move('add', 1, playoutMs);
    await pass(playoutMs + 500);
    await pass(3000);
  }
  expect(ada.state.G.total).toBe(18);
  expect((await objectOf(match).takeRows()).written).toBe(10);
  expect(ada.socket.sent.filter((text) => text.includes('wake"}'))).toHaveLength(wakes);
});

test.each([
  { playoutMs: 0, dueMs: 2500 },
  { playoutMs: 3000, dueMs: 3500 },
])('a match that has lost its memory is woken by its player in $dueMs ms', async (wait) => {
  const { match, ada, pass } = await botMatch();
  await ada.move('add', 1, wait.playoutMs);
  await objectOf(match).hibernate();
  await pass(wait.dueMs);
  expect(ada.socket.sent).toContain('{"type":"wake"}');
  expect(ada.state.G.total).toBe(3);
});

test.each([
  { playoutMs: 0, alarmMs: 20_500 },
  { playoutMs: 3000, alarmMs: 3500 },
])('for a client that cannot wake the match, the alarm does in $alarmMs ms', async (wait) => {
  await setLimits({ botPauseMs: 500 });
  const start = await freezeTime();
  const match = await create(Tally, { bots: { 1: 2 } });
  const raw = await RawSocket.hello(await join(match));
  await raw.ask({ type: 'move', name: 'add', args: [1, wait.playoutMs], stateID: 0 });
  await objectOf(match).hibernate();
  expect(await alarmOf(match)).toBe(start + wait.alarmMs);
  await passTime(match, wait.alarmMs);
  expect((await recordOf(match)).steps).toHaveLength(3);
});

test('the alarm takes over from a page that goes out of view', async () => {
  const { match, ada } = await botMatch();
  await ada.move('add', 1, 3000);
  expect(await alarmOf(match)).toBeGreaterThan(Date.now() + 60_000);
  ada.socket.send({ type: 'visibility', hidden: true });
  await flushAll(ada);
  expect(await alarmOf(match)).toBe(Date.now() + 3500);
});

test('only the maker seats a bot, in a free seat and at a level on offer', async () => {
  await freezeTime();
  const match = await create(Tally, { numPlayers: 3 });
  const [ada, bob] = [await connect(await join(match)), await connect(await join(match))];
  expect(await bob.act({ type: 'seatBot', seat: '2', level: 1 })).toBe('not-allowed');
  expect(await ada.act({ type: 'seatBot', seat: '1', level: 1 })).toBe('seat-taken');
  expect(await ada.act({ type: 'seatBot', seat: '3', level: 1 })).toBe('seat-not-found');
  expect(await ada.act({ type: 'seatBot', seat: '2', level: 5 })).toBe('bad-bot');
  await ada.act({ type: 'seatBot', seat: '2', level: 1 });
  expect(ada.table).toMatchObject({ status: 'playing', seats: [{}, {}, { bot: 1 }] });
});

test('a bot grants a takeback and is offered no draw', async () => {
  const [ada] = (await startMatch(Tally, { bots: { 1: 2 } })).people;
  await ada.move('add', 1);
  await until(() => ada.state.G.total === 3);
  expect(await ada.act({ type: 'offer', kind: 'draw' })).toBe('not-allowed');
  await ada.act({ type: 'offer', kind: 'takeback' });
  expect(ada.state).toMatchObject({ _stateID: 0, log: [] });
});

test('a bot sees only what its seat may see', async () => {
  await freezeTime();
  const { match } = await startMatch(Auction, { bots: { 1: 1 } });
  await fireAlarm(match);
  const [, step] = await storedStepsOf(match);
  const [shown] = step.log[0].action.payload.args;
  expect(shown).toContain('card-1');
  expect(shown).not.toMatch(/card-0|deck-|seed/);
});
