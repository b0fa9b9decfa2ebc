import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Every pinned release, with the folder of its fixtures. */
export const RELEASES = [{ version: '0.1.0', folder: resolve('test/release/fixtures') }];

export function readFixture(folder: string, name: string) {
  return JSON.parse(readFileSync(join(folder, name), 'utf8'));
}
