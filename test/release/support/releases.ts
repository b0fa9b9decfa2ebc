import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/**
 * Every pinned release by its commit, with the folder of its fixtures, and what the `play.js` of its
 * guide prints.
 */
export const RELEASES = [
  {
    version: '5938286',
    folder: resolve('test/release/fixtures'),
    played: /wins[^]+loses|loses[^]+wins/,
  },
  {
    version: '57da5e3',
    folder: resolve('test/release/fixtures/57da5e3'),
    played: /(Red|The bot) wins/,
  },
];

/** The releases that had the feature of which this fixture is made. */
export function releasesWith(fixture: string) {
  return RELEASES.filter(({ folder }) => existsSync(join(folder, fixture)));
}

export function readFixture(folder: string, name: string) {
  return JSON.parse(readFileSync(join(folder, name), 'utf8'));
}
