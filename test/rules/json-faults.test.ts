import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findNonJson } from '../../protocol/state-faults';

const ring: Record<string, unknown> = {};
ring.next = [ring];

test.for([
  [{ best: -Infinity }, '.best', '-Infinity'],
  [{ hands: [[], [NaN]] }, '.hands[1][0]', 'NaN'],
  [{ 'top card': new Date(0) }, '["top card"]', 'a Date'],
  [{ seen: new Map() }, '.seen', 'a Map'],
  [{ cells: Array(2) }, '.cells[0]', 'undefined'],
  [{ cells: Object.assign([1], { red: 1 }) }, '.cells.red', 'a named member of an array'],
  [{ effect() {} }, '.effect', 'a function'],
  [ring, '.next[0]', 'a circular reference'],
])('%o has %s', ([value, path, found]) => {
  expect(findNonJson(value)).toEqual({ path, found });
});

test('JSON, a member that is undefined and a value that is used twice are no fault', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (value, before) => {
      expect(findNonJson({ value, again: value, absent: undefined }, before)).toBeUndefined();
    }),
  );
});
