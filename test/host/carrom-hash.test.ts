import { expect, test } from 'vitest';
import { hashStrokes, STROKE_HASHES } from '../rules/carrom/stroke-hash';

test('the fixed Carrom strokes hash in workerd as in every engine', () => {
  expect(navigator.userAgent).toBe('Cloudflare-Workers');
  for (const [physics, hash] of STROKE_HASHES) expect(hashStrokes(physics)).toBe(hash);
});
