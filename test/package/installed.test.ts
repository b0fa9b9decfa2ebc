// Tavolo installed alone, as `npm install ./tavolo-0.2.0.tgz` leaves it.
import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Project } from './support/project';

let project: Project;
beforeAll(async () => {
  project = await Project.with();
});

test('the install has boardgame.io, and nothing large that only the command needs', async () => {
  const installed = readdirSync(join(project.folder, 'node_modules'));
  expect(installed).toContain('boardgame.io');
  expect(installed.filter((name) => /esbuild|miniflare|workerd|cloudflare/.test(name))).toEqual([]);
  expect(parseInt(await project.shell('du -sm node_modules'))).toBeLessThan(80);
});

test('the command serves the site', async () => {
  const { url } = await project.serve('npx tavolo', { TAVOLO_DATA: 'matches' });
  const script = /src="(.+?\.js)"/.exec(await (await fetch(`${url}/play/ringo`)).text())![1];
  expect((await fetch(url + script)).headers.get('Content-Type')).toContain('javascript');
  const created = await fetch(`${url}/games/carrom/create`, { method: 'POST', body: '{}' });
  expect(await created.json()).toEqual({ matchID: expect.any(String) });
  expect(await project.shell('ls matches')).toContain('Match');
});

test('plain Node analyses a position and reviews a record', async () => {
  project.write(
    'review.mjs',
    `import { analyse, review } from 'tavolo/analysis';
    import { Ringo } from 'tavolo/games';
    const position = '......../......../......../......../..A.D... 1 a';
    const ctx = { numPlayers: 2, currentPlayer: '0' };
    const start = { G: Ringo.setup({ ctx }, { position }), ctx };
    const { best, chance } = analyse('ringo', start);
    const G = Ringo.moves.move({ ...start, playerID: '0' }, 'c1', 'b1');
    const steps = [start, { G, ctx, move: { name: 'move', args: ['c1', 'b1'] } }];
    console.log(...best.args, chance, review({ game: 'ringo', steps }).turningPoints.length);`,
  );
  expect((await project.shell('node review.mjs')).trim()).toBe('c1 o 1 1');
});

describe('a package that the command needs', () => {
  const CHECK = 'node_modules/.bin/tavolo check game.js';
  const GAME = `export default {
    setup: () => ({ done: false }),
    moves: { finish: () => ({ done: true }) },
    endIf: ({ G }) => G.done,
    ai: { enumerate: () => [{ move: 'finish' }] },
  };`;

  /** Settings with which npm has an empty cache, and a registry that has gone away. */
  async function offline() {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    await once(server.close(), 'close');
    return {
      npm_config_registry: `http://127.0.0.1:${port}`,
      npm_config_cache: join(project.folder, 'empty-npm-cache'),
    };
  }

  beforeAll(() => project.write('game.js', GAME));

  test('is installed by two commands at once, after an interrupted one, and then kept', async () => {
    const cache = join(project.folder, 'a cache');
    const abandoned = join(cache, 'installing-abandoned');
    mkdirSync(join(abandoned, 'node_modules/esbuild'), { recursive: true });
    utimesSync(abandoned, 0, 0);

    const both = await project.shell(`exec 2>&1; ${CHECK} & ${CHECK} && wait $!`, {
      TAVOLO_CACHE: cache,
    });
    expect(both).toMatch(/Installing esbuild@[\d.]+ in .*a cache/);
    expect(readdirSync(cache)).toEqual([expect.stringMatching(/^esbuild-/)]);

    const later = await project.shell(`${CHECK} 2>&1`, {
      TAVOLO_CACHE: cache,
      ...(await offline()),
    });
    expect(later).not.toContain('Installing');
  });

  test('is named with a remedy when npm is offline, and nothing is left behind', async () => {
    const variables = { TAVOLO_CACHE: 'offline-cache', ...(await offline()) };
    await expect(project.shell(CHECK, variables)).rejects.toThrow(
      /Could not install esbuild[^]*ECONNREFUSED[^]*npm install --save-dev esbuild@/,
    );
    expect(readdirSync(join(project.folder, 'offline-cache'))).toEqual([]);
  });

  test('is not installed in a folder that cannot be made', async () => {
    await expect(project.shell(CHECK, { TAVOLO_CACHE: 'game.js/cache' })).rejects.toThrow(
      /Cannot install packages in .*game\.js.cache.*TAVOLO_CACHE/,
    );
  });

  test('is taken from the project, if that has it', async () => {
    const own = await Project.with();
    own.write('game.js', GAME);
    symlinkSync(resolve('node_modules/esbuild'), join(own.folder, 'node_modules/esbuild'));
    await own.shell(CHECK, { TAVOLO_CACHE: 'cache' });
    expect(existsSync(join(own.folder, 'cache'))).toBe(false);
  });
});

test.for(['nodenext', 'preserve'])('the imports have types with module %s', async (module) => {
  // An import without types would be `any`, and the expected errors would be missing.
  project.write(
    'typed.ts',
    `import { analyse } from 'tavolo/analysis';
    import { createBot } from 'tavolo/bots';
    import { Carrom, Ringo } from 'tavolo/games';
    import { createHost } from 'tavolo/host';
    import { WorkerTransport } from 'tavolo/transport';

    export const { Match, Directory, fetch } = createHost({ games: [Ringo, Carrom] });
    WorkerTransport({ server: 'https://example.com' });
    // @ts-expect-error
    createHost({ games: 'ringo' });
    // @ts-expect-error
    Ringo.name = 1;
    declare const position: Parameters<typeof analyse>[1];
    const found = analyse('ringo', position);
    // @ts-expect-error
    if (found.best && found.proof?.moves) found.potRate;
    // @ts-expect-error
    createBot('ringo', { level: 1 }).dance();
    // @ts-expect-error
    WorkerTransport({ server: '', onTable: (table) => table.chairs });`,
  );
  expect(await project.typeCheck('typed.ts', module)).toBe('');
});
