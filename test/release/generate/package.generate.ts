// Saves what programs get from the released package: its transport, names, flags and guide.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { build } from 'esbuild';
import { runCommand } from '../support/command';
import { exportedNames } from '../support/exports';
import { RELEASE, writeFixture, writeJsonFixture } from './release';

const read = (name: string) => readFileSync(join(RELEASE, name), 'utf8');

test('the transport, bundled with partysocket as in a page', async () => {
  const internal = 'boardgame.io/dist/cjs/internal.js';
  const { outputFiles } = await build({
    absWorkingDir: RELEASE,
    entryPoints: ['dist/library/transport.js'],
    bundle: true,
    format: 'esm',
    write: false,
    banner: { js: `/* Includes partysocket:\n\n${read('node_modules/partysocket/LICENSE.txt')}*/` },
    plugins: [
      {
        name: 'installed-boardgame.io',
        setup: (bundler) =>
          bundler.onResolve({ filter: /boardgame\.io/ }, () => ({
            path: internal,
            external: true,
          })),
      },
    ],
  });
  writeFixture('transport.js', outputFiles[0].text);
});

test('the exported names', async () => {
  const names = {};
  for (const path of Object.keys(JSON.parse(read('package.json')).exports)) {
    const specifier = path.replace('.', 'tavolo');
    if (!path.endsWith('.json')) names[specifier] = await exportedNames(RELEASE, specifier);
  }
  writeJsonFixture('exports.json', names, 1);
});

test('the flags of each command', async () => {
  const { output: overview } = await runCommand(RELEASE, '--help');
  const commands = [...overview.matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name);
  const flags = {};
  for (const command of [...commands, 'arena tune']) {
    const { output } = await runCommand(RELEASE, `${command} --help`);
    flags[command] = [...new Set(output.match(/--(?!help)[a-z-]+/g))];
  }
  writeJsonFixture('flags.json', flags, 1);
});

test('the project of docs/own-host.md', () => {
  const blocks = read('docs/own-host.md').matchAll(/^`(\w+\.\w+)`.*:\n\n```\w+\n([^]+?)```/gm);
  for (const [, name, code] of blocks) writeFixture(`own-host/${name}`, code);
});
