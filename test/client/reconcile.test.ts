import { expect, test } from 'vitest';
import { reconcile } from '../../client/session/reconcile';

/** The history of a game in which each move is a letter, and `G` is the letters so far. */
function stepsOf(letters: string) {
  return Array.from({ length: letters.length + 1 }, (_, stateID) => ({
    stateID,
    G: letters.slice(0, stateID),
    ctx: {},
    move: stateID === 0 ? undefined : { name: 'say', args: [letters[stateID - 1]], playerID: '0' },
  }));
}

function snapshotOf(letters: string) {
  return {
    state: { G: letters, ctx: {}, _stateID: letters.length },
    initialState: { G: '', ctx: {}, _stateID: 0 },
    log: Array.from(letters, (letter, _stateID) => ({
      _stateID,
      action: { type: 'MAKE_MOVE', payload: { type: 'say', args: [letter], playerID: '0' } },
    })),
  };
}

test.each([
  ['the next move', 'ab', 'abc'],
  ['a confirmation', 'abc', 'abc'],
  ['a refusal or a takeback', 'abc', 'a'],
  ['another move in place of the last', 'abc', 'abx'],
])('%s needs nothing more', (_, known, hosts) => {
  const expected = { steps: stepsOf(hosts), whole: true };
  expect(reconcile(snapshotOf(hosts), [stepsOf(known)])).toEqual(expected);
});

test.each([
  ['moves that were missed', 'a', 'abc'],
  ['a takeback that was missed', 'abc', 'axc'],
  ['the same move after another one', 'abcd', 'xbcd'],
])('%s call for the record', (_, known, hosts) => {
  const snapshot = snapshotOf(hosts);
  expect(reconcile(snapshot, [stepsOf(known)])).toEqual({
    steps: stepsOf(hosts).slice(-1),
    whole: false,
  });
  expect(reconcile(snapshot, [stepsOf(known), stepsOf(hosts)])).toEqual({
    steps: stepsOf(hosts),
    whole: true,
  });
});

test('a history that begins in mid-match goes on from there', () => {
  expect(reconcile(snapshotOf('abcd'), [stepsOf('abc').slice(2)])).toEqual({
    steps: stepsOf('abcd').slice(2),
    whole: false,
  });
});

test('a step that the page saw is preferred to the record’s, which is a spectator’s view', () => {
  const record = stepsOf('abc').map((step) => ({ ...step, G: 'hidden' }));
  const { steps } = reconcile(snapshotOf('abc'), [stepsOf('a'), record]);
  expect(steps.map(({ G }) => G)).toEqual(['', 'a', 'hidden', 'abc']);
});

test('a move whose name a spectator was not told is still the same move', () => {
  const watched = stepsOf('ab').map((step) => ({
    ...step,
    move: step.move && { ...step.move, name: '?' },
  }));
  expect(reconcile(snapshotOf('abc'), [watched]).whole).toBe(true);
});
