import { expect, test } from 'vitest';
import { MOVES_BETWEEN_OFFERS } from '../../protocol/permissions';
import { fireAlarm, freezeTime, objectOf, restart } from './support/control';
import { Sketch, Tally } from './support/games';
import {
  begunMatch,
  connect,
  flushAll,
  playRound,
  recordOf,
  startMatch,
  tableOf,
} from './support/people';

const DRAW = { type: 'offer', kind: 'draw' } as const;
const TAKEBACK = { type: 'offer', kind: 'takeback' } as const;
const YES = { type: 'answer', accept: true } as const;
const NO = { type: 'answer', accept: false } as const;
const WITHDRAW = { type: 'withdraw' } as const;

test('a draw needs the other side, not the partner', async () => {
  const { people } = await startMatch(Tally, { numPlayers: 4 });
  await people[0].act(DRAW);
  expect(await people[2].act(YES)).toBe('no-offer');
  expect(people[2].table.offer).toEqual({ kind: 'draw', by: '0', agreed: [0] });
  await people[3].act(YES);
  expect(people[3].table.gameover).toMatchObject({ draw: true, reason: 'agreement' });
  expect([people[3].table.series, people[3].table.offer]).toEqual([[0.5, 0.5], undefined]);
});

test('a draw offer that crosses the other side’s accepts it, and no other offer does', async () => {
  const { people } = await begunMatch();
  await people[0].act(TAKEBACK);
  for (const offer of [TAKEBACK, DRAW]) expect(await people[1].act(offer)).toBe('offered-lately');
  await people[0].act(WITHDRAW);

  await people[0].act(DRAW);
  expect(await people[0].act(DRAW)).toBe('offered-lately');
  expect(await people[1].act(TAKEBACK)).toBe('offered-lately');
  expect(await people[1].act(DRAW)).toBeUndefined();
  expect(people[1].table.gameover).toMatchObject({ draw: true, reason: 'agreement' });
});

test('a draw among three needs all three', async () => {
  const { people } = await startMatch(Tally, { numPlayers: 3 });
  await people[0].act(DRAW);
  await people[1].act(YES);
  expect(people[1].table.status).toBe('playing');
  await people[2].act(YES);
  expect(people[2].table.status).toBe('over');
});

test('a draw offer stands through one’s own move, and lapses when the opponent has played', async () => {
  const {
    match,
    people: [ada, bob],
  } = await startMatch(Tally);
  await ada.act(DRAW);
  await objectOf(match).takeRows();
  await ada.move('add', 1);
  expect((await tableOf(match)).offer).toEqual({ kind: 'draw', by: '0', agreed: [0] });
  await bob.move('add', 1);
  expect((await objectOf(match).takeRows()).written).toBe(2);
  expect([bob.table.offer, bob.table.closedOffer]).toEqual([undefined, undefined]);
  expect(await bob.act(YES)).toBe('no-offer');
});

test('a draw offer stands through a turn of several moves, and through a restart', async () => {
  const {
    match,
    people: [ada, bob],
  } = await startMatch(Sketch);
  await bob.act(DRAW);
  await ada.move('draw', 'a');
  await ada.move('draw', 'b');
  await ada.attempt(() => ada.client.undo());
  await restart(match);
  expect(await (await connect(ada.seat)).act(YES)).toBeUndefined();
  expect((await tableOf(match)).gameover).toMatchObject({ reason: 'agreement' });
});

test('a bot’s move does not answer a draw offer for its partner', async () => {
  await freezeTime();
  const { match, people } = await startMatch(Tally, { numPlayers: 4, bots: { 1: 1 } });
  await people[0].act(DRAW);
  await people[0].move('add', 1);
  await fireAlarm(match);
  expect(await people[2].act(YES)).toBeUndefined();
});

test('a yes to a takeback is not a yes to the draw offer that followed it', async () => {
  const [ada, bob] = (await begunMatch()).people;
  await ada.act(TAKEBACK);
  await ada.move('add', 1);
  await ada.act(DRAW);
  expect(await bob.act({ ...YES, kind: 'takeback' })).toBe('no-offer');
  expect(await bob.act({ ...NO, kind: 'takeback' })).toBe('no-offer');
  expect(await bob.act({ ...YES, by: '1' })).toBe('no-offer');
  expect(bob.table).toMatchObject({ status: 'playing', offer: { kind: 'draw' } });
  expect(await bob.act({ ...YES, kind: 'draw', by: '0' })).toBeUndefined();
});

test('the transport names the offer that it was told of', async () => {
  const [ada, bob] = (await begunMatch()).people;
  await ada.act(TAKEBACK);
  await bob.act(NO);
  expect(JSON.parse(bob.socket.sent.at(-1)!).action).toEqual({ ...NO, kind: 'takeback', by: '0' });
});

test('the table tells who declined or withdrew an offer, until the next move', async () => {
  const [ada, bob] = (await begunMatch()).people;
  await ada.act(DRAW);
  expect(await bob.act(WITHDRAW)).toBe('no-offer');
  await ada.act(WITHDRAW);
  expect(await bob.act(YES)).toBe('no-offer');
  expect(bob.table.closedOffer).toEqual({ kind: 'draw', by: '0', how: 'withdrawn', closedBy: '0' });
  expect(await ada.act(DRAW)).toBe('offered-lately');

  await bob.act(TAKEBACK);
  await ada.act(NO);
  expect(ada.table.closedOffer).toEqual({
    kind: 'takeback',
    by: '1',
    how: 'declined',
    closedBy: '0',
  });
  await ada.move('add', 1);
  expect(ada.table.closedOffer).toBeUndefined();
});

test('a takeback says which moves will go', async () => {
  const { people } = await begunMatch();
  await playRound(people);
  await people[0].act(TAKEBACK);
  expect(people[0].table.offer).toMatchObject({ backTo: 2, moves: 2 });
  await people[0].act(WITHDRAW);
  await people[1].act(TAKEBACK);
  expect(people[1].table.offer).toMatchObject({ backTo: 3, moves: 1 });
});

test('a declined offer cannot be repeated for some moves', async () => {
  const { people } = await startMatch(Tally);
  await people[0].act(DRAW);
  await people[1].act(NO);
  for (let move = 0; move < MOVES_BETWEEN_OFFERS; move++) {
    expect(await people[0].act(DRAW)).toBe('offered-lately');
    await people[move % 2].move('add', 1);
  }
  expect(await people[0].act(DRAW)).toBeUndefined();
});

test("a takeback returns to before the asker's last move, for everybody", async () => {
  const { match, people } = await startMatch(Tally);
  const [ada, bob] = people;
  const watcher = await connect(match);
  expect(await ada.act(TAKEBACK)).toBe('not-allowed');
  await playRound(people);
  await flushAll(ada);
  const before = ada.state;
  await playRound(people);
  await ada.act(TAKEBACK);
  await bob.act(YES);
  await flushAll(ada);
  expect(ada.state).toEqual(before);

  await ada.move('add', 7);
  await flushAll(watcher);
  await restart(match);
  const latecomer = await connect(match);
  expect({ ...watcher.state, isConnected: true }).toEqual(latecomer.state);
  expect((await recordOf(match)).steps.map(({ G }) => G.total)).toEqual([0, 1, 2, 9]);
});

test('a game has to allow takebacks', async () => {
  const [ada] = (await startMatch(Sketch)).people;
  await ada.move('draw', 'a');
  expect(await ada.act(TAKEBACK)).toBe('not-allowed');
});
