import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

async function soak(options: string) {
  const args = ['dist/lab/main.js', 'soak', ...options.split(' ')];
  return (await promisify(execFile)(process.execPath, args)).stdout;
}

// Both spend most of their time waiting, so they run side by side.
test.concurrent('a small club plays its rounds under kills', async () => {
  expect(await soak('--moves 0 --rude 0 --club 4')).toMatch(
    /3 rounds, 6 matches, .* [1-9]\d* kills/,
  );
});

test.concurrent('a short soak loses nothing', async () => {
  const stdout = await soak('--kills 5 --moves 600 --lulls 1 --matches 6 --settle 0 --rude 0');
  expect(stdout).toContain(' 5 kills');
  for (const happened of [
    'of them of tavolo serve',
    'long outages',
    'turn notices',
    'results on devices',
    'results by hook',
    'frames searched for secrets',
    'matches of secrets',
    'drops',
    'stalls',
    'hibernations',
    'matches of ringo',
    'matches of carrom',
  ]) {
    expect(stdout).toMatch(new RegExp(` [1-9]\\d* ${happened}`));
  }
});
