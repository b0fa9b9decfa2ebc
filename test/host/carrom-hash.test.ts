import { expect, test } from 'vitest';
import { hashStrokes, STROKE_HASH } from '../rules/carrom/stroke-hash';

test('the fixed Carrom strokes hash in workerd as in every engine', () => {
  expect(navigator.userAgent).toBe('Cloudflare-Workers');
  expect(hashStrokes()).toBe(STROKE_HASH);
});
