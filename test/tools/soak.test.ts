import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('a short soak loses nothing', async () => {
  const options = '--kills 5 --moves 600 --lulls 1 --matches 6 --settle 0 --rude 0'.split(' ');
  const { stdout } = await promisify(execFile)(process.execPath, [
    'dist/lab/main.js',
    'soak',
    ...options,
  ]);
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
