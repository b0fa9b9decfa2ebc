// How the steps of a record relate to the match's state ids, and how a long one is sent.

import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../games/random';
import { DAY_MS, fireAlarm, freezeTime, objectOf, rowsOf } from './support/control';
import { Sketch, Tally } from './support/games';
import { request } from './support/network';
import { create, join, RawSocket, recordOf, startMatch, tableOf, until } from './support/people';

/** Each step as its move's first argument and its `stateID`. */
const stepsOf = async (match) =>
  (await recordOf(match)).steps.map(({ move, stateID }) => [move?.args[0], stateID]);

const NO_MOVE = [undefined, undefined];

test('an event and an ending each add a step without a move, at the index of their state', async () => {
  const { match, people } = await startMatch(Sketch);
  const [ada, bob] = people;
  await ada.move('draw', 'a');
  await ada.attempt(() => ada.client.events.endTurn!());
  await bob.move('draw', 'b');
  await bob.act({ type: 'resign' });
  expect(bob.state._stateID).toBe(4);
  expect(await stepsOf(match)).toEqual([
    NO_MOVE,
    ['a', undefined],
    NO_MOVE,
    ['b', undefined],
    NO_MOVE,
  ]);
});

test('a takeback frees its state ids, so no step names one', async () => {
  const { match, people } = await startMatch(Tally);
  const [ada, bob] = people;
  await ada.move('add', 1);
  await ada.act({ type: 'offer', kind: 'takeback' });
  await bob.act({ type: 'answer', accept: true });
  await ada.move('add', 2);
  expect(ada.state._stateID).toBe(1);
  expect(await stepsOf(match)).toEqual([NO_MOVE, [2, undefined]]);
});

test('after an undo or redo, a step has the id of the state that first reached it', async () => {
  const { match, people } = await startMatch(Sketch);
  const [ada] = people;
  await ada.move('draw', 'a');
  await ada.move('draw', 'b');
  await ada.attempt(ada.client.undo);
  const beforeUndo = [NO_MOVE, ['a', undefined]];
  expect([ada.state._stateID, await stepsOf(match)]).toEqual([3, beforeUndo]);

  await ada.move('draw', 'c');
  await ada.attempt(ada.client.undo);
  await ada.attempt(ada.client.redo);
  expect([ada.state._stateID, await stepsOf(match)]).toEqual([6, [...beforeUndo, ['c', 4]]]);

  await ada.attempt(() => ada.client.events.endTurn!());
  await ada.act({ type: 'resign' });
  expect(await stepsOf(match)).toEqual([...beforeUndo, ['c', 4], [undefined, 7], [undefined, 8]]);
});

test('the record ends in the position of the match, after any undos and redos', async () => {
  const { match, people } = await startMatch(Sketch);
  const [ada] = people;
  const random = seededRandom(1);
  const [line, undone]: string[][] = [[], []];
  for (let count = 0; count < 100; count++) {
    const choice = random();
    if (choice < 0.4 && line.length > 0) {
      await ada.attempt(ada.client.undo);
      undone.push(line.pop()!);
    } else if (choice < 0.7 && undone.length > 0) {
      await ada.attempt(ada.client.redo);
      line.push(undone.pop()!);
    } else {
      await ada.move('draw', `${count}`);
      line.push(`${count}`);
      undone.length = 0;
    }
    expect((await recordOf(match)).steps.map(({ G }) => G.last)).toEqual(['', ...line]);
  }
});

describe('a long record', () => {
  const BROKEN_OFF = /disconnected|in JSON/;
  const STEPS = 500;
  const PICTURE = 'x'.repeat(16_000);

  /** A large state and many small changes: 8 MB of record, of which one chunk has been read. */
  async function beginDownload(moves = STEPS) {
    const seat = await join(await create(Tally, { setupData: { start: PICTURE } }));
    const sockets = [await RawSocket.hello(seat), await RawSocket.hello(await join(seat))];
    const pass = (stateID: number) =>
      sockets[stateID % 2].ask({ type: 'move', name: 'pass', args: [], stateID });
    for (let stateID = 0; stateID < moves; stateID++) await pass(stateID);
    const response = await request(`/api/matches/${seat.matchID}/record`);
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    let { value: text } = await reader.read();
    async function finish() {
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        text += chunk.value;
      }
      return JSON.parse(text);
    }
    return { seat, sockets, pass, finish };
  }

  test('is read only as fast as it is taken, and leaves out later moves', async () => {
    const { seat, pass, finish } = await beginDownload();
    await pass(STEPS);
    await objectOf(seat).takeRows();
    const { steps } = await finish();
    expect(steps.map(({ G, ctx }) => [G.total === PICTURE, ctx.turn])).toEqual(
      Array.from({ length: STEPS + 1 }, (_, index) => [true, index + 1]),
    );
    const rows = (await rowsOf(seat)).length;
    expect((await objectOf(seat).takeRows()).read).toBeGreaterThan(0.6 * rows);
  });

  async function takeBack(seat, [asker, other]: RawSocket[]) {
    asker.send({ type: 'act', action: { type: 'offer', kind: 'takeback' } });
    await until(async () => (await tableOf(seat)).offer);
    other.send({ type: 'act', action: { type: 'answer', accept: true } });
    await until(async () => !(await tableOf(seat)).offer);
  }

  // With 512 moves the last state starts a row, so the takeback reaches into the row before.
  test.for([STEPS, 512])(
    'of %i moves stays as it was through a takeback and another move',
    async (moves) => {
      const { seat, sockets, finish } = await beginDownload(moves);
      const before = await recordOf(seat);
      await takeBack(seat, sockets.toReversed());
      await sockets[1].ask({ type: 'time' });
      await sockets[1].ask({ type: 'move', name: 'add', args: [1], stateID: moves - 1 });
      expect((await recordOf(seat)).steps.at(-1)!.move!.name).toBe('add');
      expect(await finish()).toEqual(before);
    },
  );

  test('breaks off when the match is deleted', async () => {
    const { seat, finish } = await beginDownload();
    await freezeTime(Date.now() + 100 * DAY_MS);
    await fireAlarm(seat);
    await expect(finish()).rejects.toThrow(BROKEN_OFF);
    expect(await rowsOf(seat)).toEqual([]);
  });
});
