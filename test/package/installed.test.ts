import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { spawnServer } from '../../tools/harness/process';
import { RELEASES } from '../release/support/releases';

const WRANGLER_DEV = 'wrangler dev --ip 127.0.0.1 --port 0 --inspector-port 0';

const guide = readFileSync('docs/own-host.md', 'utf8');
const project = mkdtempSync(join(tmpdir(), 'tavolo-'));

/** The environment of a user's shell, without what `npm run` and Vitest have added. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_)|NODE_ENV)/.test(name)),
  ),
  npm_config_local_prefix: project,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

function shell(command: string, cwd = project) {
  try {
    return execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe', timeout: 300_000 });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

async function serve(command: string, variables = {}) {
  const server = await spawnServer('npx', command.split(' '), {
    cwd: project,
    env: { ...env, TMPDIR: project, ...variables },
  });
  onTestFinished(() => server.kill());
  return server.url;
}

// Does what the guide says: runs its commands, and saves each block under the name before it.
beforeAll(() => {
  shell(`npm pack --pack-destination "${project}"`, '.');
  const commands = /```sh\n([^]+?)```/.exec(guide)![1];
  for (const command of commands.trim().split('\n')) shell(command);
  for (const [, name, code] of guide.matchAll(/^`(\w+\.\w+)`.*:\n\n```\w+\n([^]+?)```/gm)) {
    writeFileSync(join(project, name), code);
  }
});

afterAll(() => rmSync(project, { recursive: true }));

test('the guide’s host plays its game to the end, and passes a dry run', async () => {
  const url = await serve(WRANGLER_DEV);
  expect(
    shell(`node play.js ${url}`)
      .match(/wins|loses/g)
      ?.sort(),
  ).toEqual(['loses', 'wins']);

  expect(shell('npx wrangler deploy --dry-run --outdir out')).toContain('env.MATCHES');
  expect(readFileSync(join(project, 'out/worker.js'), 'utf8')).not.toMatch(/ringo|carrom/i);
});

test.for(RELEASES)('a project made by the guide of $version still works', async (release) => {
  // Inside the installed project, whose packages it finds.
  const folder = join(project, release.version);
  cpSync(join(release.folder, 'own-host'), folder, { recursive: true });
  const url = await serve(`${WRANGLER_DEV} --config ${release.version}/wrangler.toml`);
  expect(
    shell(`node play.js ${url}`, folder)
      .match(/wins|loses/g)
      ?.sort(),
  ).toEqual(['loses', 'wins']);
});

test('the command serves the site', async () => {
  const url = await serve('tavolo', { PORT: '0', TAVOLO_DATA: 'matches' });
  const script = /src="(.+?\.js)"/.exec(await (await fetch(`${url}/play/ringo`)).text())![1];
  expect((await fetch(url + script)).headers.get('Content-Type')).toContain('javascript');
  const created = await fetch(`${url}/games/carrom/create`, { method: 'POST', body: '{}' });
  expect(await created.json()).toEqual({ matchID: expect.any(String) });
  expect(shell('ls matches')).toContain('Match');
});

test('the games and bots work in plain Node, with the project’s own boardgame.io', () => {
  writeFileSync(
    join(project, 'bots.js'),
    `import { Bot, Step } from 'boardgame.io/dist/cjs/ai.js';
    import { Client } from 'boardgame.io/dist/cjs/client.js';
    import { createBot } from 'tavolo/bots';
    import { Carrom, Ringo } from 'tavolo/games';

    for (const game of [Ringo, Carrom]) {
      const client = Client({ game, numPlayers: 2 });
      const bot = createBot(game.name, { level: 1, seed: 1 });
      await Step(client, bot);
      console.log(game.name, bot instanceof Bot, client.getState()._stateID);
    }`,
  );
  expect(shell('node bots.js')).toBe('ringo true 1\ncarrom true 1\n');
});

test.for(['nodenext', 'preserve'])('the four imports have types with module %s', (module) => {
  // An import without types would be `any`, and the expected errors would be missing.
  writeFileSync(
    join(project, 'typed.ts'),
    `import { createBot } from 'tavolo/bots';
    import { Carrom, Ringo } from 'tavolo/games';
    import { createHost } from 'tavolo/host';
    import { WorkerTransport } from 'tavolo/transport';

    export const { Match, Directory, fetch } = createHost({ games: [Ringo, Carrom] });
    WorkerTransport({ server: 'https://example.com' });
    // @ts-expect-error
    createHost({ games: 'ringo' });
    // @ts-expect-error
    Ringo.name = 1;
    // @ts-expect-error
    createBot('ringo', { level: 1 }).dance();
    // @ts-expect-error
    WorkerTransport({ server: '', onTable: (table) => table.chairs });`,
  );
  const tools = resolve('node_modules');
  const options = `--noEmit --strict --skipLibCheck --lib es2023 --module ${module}`;
  const workers = `${tools}/@cloudflare/workers-types/index.d.ts`;
  expect(shell(`"${tools}/.bin/tsc" ${options} "${workers}" typed.ts`)).toBe('');
});
