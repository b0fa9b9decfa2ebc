import { expect, test } from 'vitest';
import { withMeteredServer } from '../../lab/metered/server';
import { type Loop, LOOPS } from '../../lab/soak/rude/loops';
import { measureLoop } from '../../lab/soak/rude/measure';

const measure = (loop: Loop) => withMeteredServer((server) => measureLoop(server, loop, 1));

test('a loop through all three kinds of object is refused, counted, and hinders nobody', async () => {
  const { faults, burst, refused, hourly } = await measure(
    LOOPS.find(({ name }) => name.startsWith('Link a seat'))!,
  );
  expect(faults).toEqual([]);
  expect(burst.requests).toBe(2 + 2 * (burst.attempts + 1));
  // The match and the browser's object each write.
  expect(burst.rows).toBeGreaterThan(2 * burst.attempts);
  expect(refused?.rows).toBe(0);
  expect(hourly?.rows).toBeGreaterThan(burst.rows);
});

test('a loop that is never refused is a fault', async () => {
  const { faults } = await measure({ name: 'Idle', start: async () => async () => {} });
  expect(faults).toEqual(['is never refused']);
});
