import { beforeEach, expect, test } from 'vitest';
import { CLAIM_AFTER_MS, mayAct } from '../../protocol/permissions';
import { advanceTime, freezeTime, restart } from './support/control';
import { Tally } from './support/games';
import { begunMatch, connect, RawSocket, startMatch, until } from './support/people';

const CLAIM = { type: 'claim' } as const;
const LIVE = { clock: { kind: 'bank', seconds: 3600, increment: 0 } };

beforeEach(async () => {
  await freezeTime();
});

async function closeTab(person, witness) {
  person.client.stop();
  await until(() => !witness.table.seats[person.seat.playerID].connected);
}

test('the win can be claimed once the side to move has been gone for a minute', async () => {
  const [ada, bob] = (await begunMatch(LIVE)).people;
  await advanceTime(5000);
  await closeTab(ada, bob);
  await advanceTime(CLAIM_AFTER_MS - 1);
  expect(mayAct(bob.table, '1', CLAIM, Date.now())).toBe(false);
  expect(await bob.act(CLAIM)).toBe('not-allowed');
  await advanceTime(1);
  expect(mayAct(bob.table, '1', CLAIM, Date.now())).toBe(true);
  await bob.act(CLAIM);
  expect(bob.table.gameover).toMatchObject({ winner: '1', reason: 'abandonment' });
});

test('the minute counts only from when it is the absent side’s turn', async () => {
  const [ada, bob] = (await begunMatch(LIVE)).people;
  await closeTab(bob, ada);
  await advanceTime(10 * CLAIM_AFTER_MS);
  expect(await ada.act(CLAIM)).toBe('not-allowed');
  await ada.move('add', 1);
  await advanceTime(CLAIM_AFTER_MS - 1);
  expect(await ada.act(CLAIM)).toBe('not-allowed');
  await advanceTime(1);
  expect(await ada.act(CLAIM)).toBeUndefined();
});

test('one’s own unanswered offer does not stand in the way', async () => {
  const [ada, bob] = (await begunMatch(LIVE)).people;
  await bob.act({ type: 'offer', kind: 'draw' });
  await closeTab(ada, bob);
  await advanceTime(CLAIM_AFTER_MS);
  expect(await bob.act(CLAIM)).toBeUndefined();
});

test.each([
  ['in an untimed match', {}],
  ['with a day a move', { clock: { kind: 'move', seconds: 86_400 } }],
  ['with three days a move', { clock: { kind: 'move', seconds: 3 * 86_400 } }],
  ['with a bank of a day', { clock: { kind: 'bank', seconds: 86_400 } }],
  ["while the opponent's partner is there", { ...LIVE, numPlayers: 4 }],
])('there is no claim %s', async (_, options) => {
  const [ada, bob] = (await begunMatch(options)).people;
  await closeTab(ada, bob);
  await advanceTime(10 * CLAIM_AFTER_MS);
  expect(await bob.act(CLAIM)).toBe('not-allowed');
});

test('there is no claim against a side that has yet to move', async () => {
  const [ada, bob] = (await startMatch(Tally, LIVE)).people;
  await ada.move('add', 1);
  await closeTab(bob, ada);
  await advanceTime(10 * CLAIM_AFTER_MS);
  expect(await ada.act(CLAIM)).toBe('not-allowed');
  expect(await ada.act({ type: 'abort' })).toBeUndefined();
});

test('a claim is not handed to whoever returns first from a deploy', async () => {
  const { match, people } = await begunMatch(LIVE);
  for (const { socket } of people) socket.state = 'down';
  await restart(match);
  await advanceTime(10 * CLAIM_AFTER_MS);
  const bob = await connect(people[1].seat);
  expect(await bob.act(CLAIM)).toBe('not-allowed');
  expect(bob.table).toMatchObject({ status: 'playing', seats: [{ goneSince: Date.now() }, {}] });
});

test('a socket that went silent without closing counts as gone', async () => {
  const [ada, bob] = (await begunMatch(LIVE)).people;
  ada.socket.state = 'stalled';
  const raw = await RawSocket.hello(bob.seat);
  await advanceTime(2 * CLAIM_AFTER_MS, bob);
  await raw.ask({ type: 'time' });
  expect(await bob.act(CLAIM)).toBeUndefined();
});
