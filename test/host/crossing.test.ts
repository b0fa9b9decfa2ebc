// Plays that cross on their way to the host, or that one player makes in one go.

import { beforeEach, expect, test } from 'vitest';
import { HighCard } from '../author/cards/game';
import { useHost } from './support/control';
import { Ballot, Chatty, Market } from './support/party-games';
import { flushAll, RawSocket, recordOf, startMatch } from './support/people';

beforeEach(() => useHost('plain'));

const move = (name, ...args) => ({ type: 'move', name, args, stateID: 0 });

/** Each frame is sent by its seat as if on the first state. Gives each refusal's code. */
async function crossed(...frames) {
  const { match, people } = await startMatch(Market);
  const codes = [];
  for (const [seat, frame] of frames) {
    codes.push((await (await RawSocket.hello(people[seat].seat)).ask(frame)).code);
  }
  return { codes, G: (await recordOf(match)).steps.at(-1)!.G };
}

test('in High Card, answers that cross all count', async () => {
  const { people } = await startMatch(HighCard, { numPlayers: 4 });
  const [ada, ...others] = people;
  await ada.move('lead', ada.state.G.hands[0][0]);
  await flushAll(...others);
  for (const { client, state, seat } of others)
    client.moves.answer(state.G.hands[seat.playerID][0]);
  await flushAll(...others);
  await flushAll(ada);
  expect(others.flatMap(({ refusals }) => refusals)).toEqual([]);
  expect(Object.keys(ada.state.G.lastTrick)).toHaveLength(4);
});

test('a late move counts if the other only added to what its player saw', async () => {
  const { codes, G } = await crossed([0, move('note', 'hello')], [1, move('take', 2)]);
  expect([codes, G.taken]).toEqual([[undefined, undefined], { 1: ['pear'] }]);
});

test('so do votes that each raise a flag', async () => {
  const { people } = await startMatch(Ballot, { numPlayers: 3 });
  for (const { client } of people) client.moves.aye();
  await flushAll(...people);
  await flushAll(...people);
  expect(people.map(({ state }) => state.G.ayes)).toEqual([3, 3, 3]);
});

test('where all are active, only the current player ends the turn, and a double click ends one', async () => {
  const { match, people } = await startMatch(Chatty, { numPlayers: 3 });
  const [ada, bob] = await Promise.all(people.map(({ seat }) => RawSocket.hello(seat)));
  const endTurn = (stateID) => ({ type: 'event', name: 'endTurn', args: [], stateID });
  expect((await bob.ask(endTurn(0))).code).toBe('not-your-turn');
  await ada.ask(endTurn(0));
  expect((await ada.ask(endTurn(1))).code).toBe('not-your-turn');
  expect((await recordOf(match)).steps.at(-1)!.ctx.turn).toBe(2);
});

test('but once all have made their move, the last of them may', async () => {
  const [ada, bob] = (await startMatch(Chatty)).people;
  await ada.move('sit');
  await bob.socket.flush();
  await bob.attempt(() => (bob.client.moves.sit(), bob.client.events.endTurn!()));
  expect([bob.refusals, bob.state.ctx.turn]).toEqual([[], 2]);
});

test('a late move takes nothing from a row that has shifted, and the refusal names the cure', async () => {
  const [ada, bob] = (await startMatch(Market)).people;
  const late = await RawSocket.hello(bob.seat);
  await ada.move('take', 0);
  await late.ask({ type: 'time' });
  expect(await late.ask(move('take', 2))).toMatchObject({
    code: 'stale-state',
    message: expect.stringContaining('ignoreStaleStateID'),
  });
});

test('nor does it count in a later turn', async () => {
  const endTurn = { type: 'event', name: 'endTurn', args: [], stateID: 0 };
  expect((await crossed([0, endTurn], [1, move('note', 'hello')])).codes[1]).toBe('stale-state');
});

test.each([
  [
    'a move and the end of the turn',
    move('take', 0),
    { ...move('endTurn'), type: 'event' },
    undefined,
  ],
  ['two moves that only add', move('note', 'a'), move('note', 'b'), undefined],
  ['a double click', move('note', 'a'), move('note', 'a'), 'stale-state'],
  ['two taps on a row that shifts', move('take', 0), move('take', 1), 'stale-state'],
])('from a client that cannot predict them: %s', async (_, first, second, code) => {
  expect((await crossed([0, first], [0, second])).codes).toEqual([undefined, code]);
});

test('all that WorkerTransport sends in one go counts, in order', async () => {
  const [ada] = (await startMatch(Market)).people;
  const { moves, events } = ada.client;
  expect(
    await ada.attempt(() => (moves.take(0), moves.take(0), events.endTurn!())),
  ).toBeUndefined();
  expect(ada.state).toMatchObject({ G: { taken: { 0: ['fig', 'plum'] } }, ctx: { turn: 2 } });
});

test('but not what follows a play that was refused', async () => {
  const [ada] = (await startMatch(Market)).people;
  await ada.attempt(() => (ada.client.moves.take(9), ada.client.events.endTurn!()));
  expect(ada.refusals.map(({ code }) => code)).toEqual(['invalid-move', 'stale-state']);
  expect(ada.state.ctx.turn).toBe(1);
});
