import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportedNames } from './support/exports';
import { readFixture, RELEASES } from './support/releases';

const TSC = 'node_modules/typescript/bin/tsc';
const OPTIONS = '--ignoreConfig --noEmit --strict --skipLibCheck --lib es2023 --module preserve';
const WORKERS_TYPES = 'node_modules/@cloudflare/workers-types/index.d.ts';

/** No manual named this type. The changelog tells its users to write `ConnectionState`. */
const REMOVED_TYPE = /^.*has no exported member (named )?'Connection'.*\n/m;

describe.for(RELEASES)('the imports of $version', ({ folder }) => {
  const names = readFixture(folder, 'exports.json');

  test.for(Object.keys(names))('%s gives every name that it gave', async (specifier) => {
    expect(await exportedNames('.', specifier)).toEqual(expect.arrayContaining(names[specifier]));
  });

  test('a program that uses all their types compiles', () => {
    const args = [TSC, ...OPTIONS.split(' '), WORKERS_TYPES, join(folder, 'consumer.ts')];
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect((stdout + stderr).replace(REMOVED_TYPE, '')).toBe('');
  });
});
