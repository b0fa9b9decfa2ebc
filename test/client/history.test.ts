import { expect, test } from 'vitest';
import { History } from '../../client/session/history';

const step = (stateID, letter?) => ({
  stateID,
  G: letter,
  ctx: {},
  move: letter && { name: 'say', args: [letter], playerID: '0' },
});
const lettersOf = (history) => history.steps.value.map(({ G }) => G).join('');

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

test('a side line starts from any step, and leaves the main line alone', () => {
  const history = newHistory();
  const sideLine = new History(history.upTo(1));
  sideLine.put(step(2, 'x'));
  expect([lettersOf(sideLine), lettersOf(history)]).toEqual(['ax', 'abc']);
});
