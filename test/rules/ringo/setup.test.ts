import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Ringo } from '../../../games';
import { makePosition, parsePosition } from '../../../games/ringo/notation';
import { makeSetup, parseSetup } from '../../../games/ringo/setup';
import { anyPositionSetup, clientWith, position, start } from './helpers';

const START = '.AAAAAAA/......../......../......../.D.D.D.D 0 a';

test.each([
  [undefined, START],
  [null, START],
  [{ attackers: 6 }, START.replace('.AAAAAAA', '.AAA.AAA')],
  [{ attackers: 5 }, START.replace('.AAAAAAA', '.AA.A.AA')],
  [{ attackers: 4, rings: undefined }, START.replace('.AAAAAAA', '.A.A.A.A')],
  [{ rings: 6 }, START.replace('/', '/......../')],
  [{ position: START.replace('/', '/......../') }, START.replace('/', '/......../')],
  [{ position: `\uFEFF ${START.toLowerCase().replace(' 0 a', '\t0  A')}\r\n` }, START],
  [{ position: START.replaceAll('...', '…') }, START],
])('%j starts from %s', (setupData, expected) => {
  expect(Ringo.validateSetupData(setupData, 2)).toBeUndefined();
  const { board, options } = start(setupData);
  expect(makePosition(board, options.rings)).toBe(expected);
});

test.each([
  ['fair', 'setup-type', /object/],
  [[2], 'setup-type', /object/],
  [{ leg: 2 }, 'unknown-option', /"leg".*legs, attackers/],
  [{ toString: 2 }, 'unknown-option', /"toString"/],
  [{ legs: 3 }, 'option-value', /legs must be one of 1, 2, not 3/],
  [{ attackers: '7' }, 'option-value', /attackers .* not "7"/],
  [{ neutralLeap: 1 }, 'option-value', /neutralLeap/],
  [{ position: 5 }, 'option-value', /position must be text/],
  [{ position: START, rings: 6 }, 'rings-mismatch', /rings is 6, but the position has 5/],
  [{ position: '' }, 'position-parts', /side to move/],
  [{ position: `${START} 1` }, 'position-parts', /side to move/],
  [{ position: START.slice(9) }, 'position-rings', /5 or 6 rings, found "4"/],
  [{ position: START.slice(1) }, 'position-ring-length', /8 cells on ring 5/],
  [{ position: START.replace('D', '🙂') }, 'position-piece', /ring 1, found "🙂"/],
  [{ position: START.replace('0', '3') }, 'position-castle', /castle, found "3"/],
  [{ position: START.replace(' a', ' w') }, 'position-side', /found "w"/],
  [{ position: START.replace('0', '2') }, 'position-finished', /attackers have already won/],
  [{ position: position('b5', 'b1') }, 'position-finished', /defenders have already won/],
])('%j is refused as %s', (setupData, code, cause) => {
  expect(parseSetup(setupData).error.code).toBe(code);
  expect(Ringo.validateSetupData(setupData, 2)).toMatch(cause);
  expect(() => clientWith(setupData)).toThrow(cause);
});

test('Ringo is for two', () => {
  expect(Ringo.validateSetupData({}, 3)).toMatch(/2 players, not 3/);
});

test('a message quotes only the start of a long input', () => {
  const long = 'A'.repeat(100_000);
  for (const setupData of [{ position: long }, { legs: long }, { [long]: 1 }]) {
    expect(Ringo.validateSetupData(setupData, 2).length).toBeLessThan(150);
  }
});

test('a value that cannot be written out is named by its type', () => {
  const deep = JSON.parse('['.repeat(100_000) + ']'.repeat(100_000));
  expect(Ringo.validateSetupData({ legs: deep }, 2)).toMatch(/not an array$/);
  expect(Ringo.validateSetupData({ rings: { deep } }, 2)).toMatch(/type object$/);
  expect(Ringo.validateSetupData({ rings: 5n }, 2)).toMatch(/type bigint$/);
});

test('a position of a million combining marks is refused', () => {
  const marks = '\u0301\u0316'.repeat(500_000);
  expect(parseSetup({ position: `a${marks} 0 a` }).error.code).toBe('position-parts');
});

test('positions and options survive being written and read', () => {
  fc.assert(
    fc.property(anyPositionSetup, (setup) => {
      const { board, rings } = parsePosition(setup.position).value;
      expect(makePosition(board, rings)).toBe(setup.position);
      expect(parseSetup(makeSetup(setup)).value).toEqual(setup);
    }),
    { seed: 1 },
  );
});
