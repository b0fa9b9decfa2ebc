// Saves what programs get from the released package: its transport, names, flags, guide and built site.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { runCommand } from '../support/command';
import { exportedNames } from '../support/exports';
import { RELEASE, writeFixture, writeJsonFixture } from './release';

const read = (name: string) => readFileSync(join(RELEASE, name), 'utf8');

test('the transport, bundled as in a page', async () => {
  const internal = 'boardgame.io/dist/cjs/internal.js';
  const { outputFiles } = await build({
    absWorkingDir: RELEASE,
    entryPoints: ['dist/library/transport.js'],
    bundle: true,
    format: 'esm',
    write: false,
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
  for (const command of commands) {
    const { output } = await runCommand(RELEASE, `${command} --help`);
    flags[command] = [...new Set(output.match(/--(?!help)[a-z-]+/g))];
  }
  writeJsonFixture('flags.json', flags, 1);
});

test('the project of the own-host guide', () => {
  const blocks = read('docs/making-games/own-host.md').matchAll(
    /^`([\w/]+\.\w+)`((?:.+\n)+)\n```\w+\n([^]+?)```/gm,
  );
  const files = {};
  for (const [, name, words, code] of blocks) {
    files[name] = words.includes('at its end') ? files[name] + code : code;
  }
  for (const name of Object.keys(files)) writeFixture(`own-host/${name}`, files[name]);
});

test('the folder of a built site', async () => {
  // Built inside the checkout, so that its source maps name no folder outside it.
  const project = mkdtempSync(join(RELEASE, 'project-'));
  try {
    cpSync(new URL('cards.js', import.meta.url), join(project, 'cards.js'));
    const site = join(project, 'site');
    const built = await runCommand(RELEASE, 'build cards.js', { cwd: project });
    expect(built).toMatchObject({ failed: false });
    const files = readdirSync(site, { recursive: true, encoding: 'utf8' })
      .filter((path) => statSync(join(site, path)).isFile())
      .map((path) => [path, readFileSync(join(site, path))] as const);
    expect(
      files.filter(([, bytes]) => bytes.includes(basename(RELEASE))).map(([path]) => path),
    ).toEqual([]);
    writeFixture('site.zip', zipSync(Object.fromEntries(files), { level: 9 }));
  } finally {
    rmSync(project, { recursive: true });
  }
});
