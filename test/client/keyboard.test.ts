import { expect, test } from 'vitest';
import { latinKey } from '../../client/ui/keyboard';

test.each([
  ['Russian', 'т', 'KeyN', 'n'],
  ['Greek', 'Ρ', 'KeyR', 'r'],
  ['Arabic', 'لا', 'KeyB', 'b'],
  ['Korean', 'Process', 'KeyS', 's'],
  ['French', 'a', 'KeyQ', 'a'],
  ['French', 'é', 'Digit2', '2'],
  ['Dvorak', 'n', 'KeyL', 'n'],
  ['Dvorak', ',', 'KeyW', ','],
  ['Turkish F', 'ğ', 'KeyE', 'ğ'],
  ['Neo', 'ArrowLeft', 'KeyS', 'ArrowLeft'],
  ['on-screen', 'n', '', 'n'],
])('under the %s layout, %s at %s counts as %s', (_, key, code, meant) => {
  expect(latinKey({ key, code })).toBe(meant);
});
