// How the steps of a record relate to the match's state ids.

import { expect, test } from 'vitest';
import { Sketch, Tally } from './support/games';
import { recordOf, startMatch } from './support/people';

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
