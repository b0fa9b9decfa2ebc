import { expect, test } from 'vitest';
import { isCompatible } from '../../cli/packages';

test.for<[string | undefined, string, boolean]>([
  ['0.27.3', '0.27.3', true],
  ['0.27.10', '0.27.3', true],
  ['0.27.2', '0.27.3', false],
  ['0.28.0', '0.27.3', false],
  ['4.20260701.0', '4.20260426.0', true],
  ['4.20250101.0', '4.20260426.0', false],
  ['5.0.0', '4.20260426.0', false],
  ['4.20260701.0-alpha', '4.20260426.0', false],
  [undefined, '0.27.3', false],
])('whether version %s stands in for %s: %s', ([version, pinned, expected]) => {
  expect(isCompatible(version, pinned)).toBe(expected);
});
