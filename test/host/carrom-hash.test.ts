import { expect, test } from 'vitest';
import { hashStrokes, REAL_POCKETS_HASH, STROKE_HASH } from '../rules/carrom/stroke-hash';

test('the fixed Carrom strokes hash in workerd as in every engine', () => {
  expect(navigator.userAgent).toBe('Cloudflare-Workers');
  expect(hashStrokes()).toBe(STROKE_HASH);
  expect(hashStrokes('real')).toBe(REAL_POCKETS_HASH);
});
