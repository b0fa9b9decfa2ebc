import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { type Loop, LOOPS } from '../../lab/soak/rude/loops';
import { measureLoop } from '../../lab/soak/rude/measure';
import { startMeteredServer } from '../../lab/soak/rude/server';

async function measure(loop: Loop) {
  const folder = mkdtempSync(join(tmpdir(), 'tavolo-'));
  const server = await startMeteredServer(folder);
  onTestFinished(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });
  return measureLoop(server, loop, 1);
}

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
