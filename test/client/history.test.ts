import { expect, test } from 'vitest';
import { History } from '../../client/session/history';

const step = (stateID, letter?) => ({
  stateID,
  G: letter,
  ctx: {},
  move: letter && { name: 'say', args: [letter], playerID: '0' },
});
const lettersOf = (history) => history.steps.value.map(({ G }) => G).join('');
const hint = { name: 'say', args: ['z'] };

/** State 2 was undone, and state 3 was the undo. */
const newHistory = () => new History([step(0), step(1, 'a'), step(4, 'b'), step(5, 'c')]);

test('a step is found by its state id, and an id that was undone by the step before it', () => {
  expect([0, 1, 2, 4, 5, 9].map((id) => newHistory().indexOf(id))).toEqual([0, 1, 1, 2, 3, 3]);
});

test('a step takes the place of the one with its id, and of all later ones', () => {
  const history = newHistory();
  history.put(step(6, 'd'));
  expect(lettersOf(history)).toBe('abcd');
  history.put(step(4, 'x'));
  expect(lettersOf(history)).toBe('ax');
});

test('notes stay while their step does, and go when it or an earlier one is replaced', () => {
  const history = newHistory();
  for (const id of [1, 4, 5]) history.annotate(id, { hint });
  const hints = () => [1, 4, 5].map((id) => history.notesOn(id).hint);

  history.replace(newHistory().steps.value);
  expect(hints()).toEqual([hint, hint, hint]);
  history.replace([step(0), step(1, 'a'), step(4, 'x'), step(5, 'c')]);
  expect(hints()).toEqual([hint, undefined, undefined]);

  history.annotate(0, { hint });
  history.restart(step(0));
  expect(history.notesOn(0)).toEqual({});
});

test('a side line starts from any step, with its notes, and leaves the main line alone', () => {
  const history = newHistory();
  for (const id of [1, 4]) history.annotate(id, { hint });
  const sideLine = history.branchAt(1);
  expect([sideLine.notesOn(1), sideLine.notesOn(4)]).toEqual([{ hint }, {}]);

  sideLine.put(step(2, 'x'));
  sideLine.annotate(1, { hint: undefined });
  expect([lettersOf(sideLine), lettersOf(history)]).toEqual(['ax', 'abc']);
  expect(history.notesOn(1)).toEqual({ hint });
});
