import { expect, test } from 'vitest';
import { logOf } from '../../client/session/engine';
import { reconcile } from '../../client/session/reconcile';

/** The history of a game in which each move is a letter, and `G` is the letters so far. */
function history(letters: string) {
  return Array.from({ length: letters.length + 1 }, (_, index) => ({
    G: letters.slice(0, index),
    ctx: {},
    move: index === 0 ? undefined : { name: 'say', args: [letters[index - 1]], playerID: '0' },
  }));
}

function meet(known: string, hosts: string) {
  const state = { G: hosts, ctx: {}, _stateID: hosts.length };
  return reconcile(history(known), state, logOf(history(hosts)));
}

test.each([
  ['the next move', 'ab', 'abc'],
  ['a confirmation', 'abc', 'abc'],
  ['a refusal or a takeback', 'abc', 'a'],
  ['another move in place of the last', 'abc', 'abx'],
])('%s needs nothing more', (_, known, hosts) => {
  expect(meet(known, hosts)).toEqual(history(hosts));
});

test.each([
  ['moves that were missed', 'a', 'abc'],
  ['a takeback that was missed', 'abc', 'axc'],
])('%s call for the record', (_, known, hosts) => {
  expect(meet(known, hosts)).toBeUndefined();
});
