import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { LobbyClient } from 'boardgame.io/client';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Ringo } from '../../games';
import { SITE_MARKER } from '../../cli/dist';
import { type ServerProcess, spawnServer } from '../../lab/harness/process';
import { parseServeOptions } from '../../cli/serve/options';
import { hostWorker, startWorkerd } from '../../cli/serve/workerd';
import { bearer, Visitor } from '../../lab/harness/visitor';
import { toMatchID } from '../../worker/host/secrets';

const TAVOLO = 'dist/command/tavolo.js';
const folder = mkdtempSync(join(tmpdir(), 'tavolo-'));
afterAll(() => rmSync(folder, { recursive: true }));

function start(data: string, command = [process.execPath, TAVOLO]) {
  const env = { ...process.env, PORT: '0', TAVOLO_DATA: join(folder, data), TMPDIR: folder };
  return spawnServer(command[0], command.slice(1), { env });
}

async function serve(data: string, command?: string[]) {
  const server = await start(data, command);
  onTestFinished(() => server.kill());
  return server;
}

function runTavolo(...args: string[]) {
  return spawnSync(process.execPath, [TAVOLO, ...args], { encoding: 'utf8', timeout: 60_000 });
}

test('flags override the environment, which overrides the defaults', () => {
  const env = { PORT: ' 9000 ', TAVOLO_DATA: '/matches' };
  expect(parseServeOptions([], { PORT: '' })).toMatchObject({ port: 8787, address: '127.0.0.1' });
  expect(parseServeOptions([], env)).toMatchObject({ port: 9000, data: '/matches' });
  expect(parseServeOptions(['--host', '--port=1', '--data', '/x', '--var', 'A=b=c'], env)).toEqual({
    address: '0.0.0.0',
    port: 1,
    data: '/x',
    vars: { A: 'b=c' },
  });
  expect(parseServeOptions([], { TAVOLO_ORIGINS: '*' }).vars).toEqual({ TAVOLO_ORIGINS: '*' });
  expect(parseServeOptions(['--host', '::1'], env).address).toBe('::1');
});

test('the host’s secrets are read from the environment', () => {
  const secrets = { API_SECRET: 'a', TAVOLO_OWNER_SECRET: 'b' };
  expect(parseServeOptions([], { ...secrets, OTHER_SECRET: 'c' }).vars).toEqual(secrets);
});

test('a built site keeps its matches in its own folder, and no other folder is served', () => {
  const site = join(folder, 'site');
  mkdirSync(site);
  expect(() => parseServeOptions([site], {})).toThrow('is not a site that tavolo build wrote');
  writeFileSync(join(site, SITE_MARKER), '{}');
  expect(parseServeOptions([site], {})).toMatchObject({ site, data: join(site, '.tavolo') });
  expect(() => parseServeOptions([site, 'other'], {})).toThrow('takes one folder');
});

describe('a running server', () => {
  let server: ServerProcess;
  beforeAll(async () => {
    server = await start('running');
    return () => server.kill();
  });

  test('gives any path without a file the site’s page, with its headers', async () => {
    const { url } = server;
    for (const path of ['/', '/rules/ringo', '/m/unknown', '/open.Come', '/no/such/page']) {
      const page = await fetch(url + path);
      expect(await page.text(), path).toContain('<!doctype html>');
      expect(page.headers.get('Content-Security-Policy'), path).toContain('default-src');
    }
  });

  test('answers a missing file with a 404 that is not cached, and caches a built one for a year', async () => {
    const { url } = server;
    for (const path of ['/assets/gone.js', '/assets/gone', '/previews/x.png', '/favicon.ico']) {
      const { status, headers } = await fetch(url + path);
      expect([status, headers.get('Cache-Control')], path).toEqual([404, 'no-store']);
    }
    const built = await fetch(`${url}/assets/${readdirSync('dist/site/public/assets')[0]}`);
    expect(built.headers.get('Cache-Control')).toContain('max-age=31536000');
  });

  test('keeps its port, which is refused with its number', () => {
    const { port } = new URL(server.url);
    expect(runTavolo('--port', port)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`Port ${port} is already in use`),
    });
  });
});

test('SIGTERM to npm start stops the server, and its matches are there at the next start', async () => {
  // Without `prestart`, which would rebuild dist/ while other tests are using it.
  const first = await serve('my matches', ['npm', 'start', '--ignore-scripts']);
  const created = await new LobbyClient({ server: first.url }).createMatch('ringo', {
    numPlayers: 2,
  });
  first.child.kill('SIGTERM');
  await once(first.child, 'close');
  await expect.poll(() => fetch(first.url).catch(() => 'gone'), { timeout: 30_000 }).toBe('gone');
  expect(readdirSync(join(folder, 'my matches'))).toContain('tavolo-Match');

  const { url } = await serve('my matches');
  expect((await new LobbyClient({ server: url }).listMatches('ringo')).matches).toMatchObject([
    created,
  ]);
});

const ONE_MATCH_EACH = [process.execPath, TAVOLO, '--var', 'TAVOLO_LIMITS={"matchesPerMinute":1}'];

test('a visitor cannot choose its address', async () => {
  const { url } = await serve('relayed', ONE_MATCH_EACH);
  const visitor = new Visitor(url, '192.0.2.1');
  const socket = await visitor.connect(Ringo, await visitor.create(Ringo));
  await socket.chat('Hello');
  await socket.close();
  await expect(new Visitor(url, '192.0.2.2').create(Ringo)).rejects.toThrow('too-many-matches');
});

test('with --trust-proxy, a visitor’s address is the last one in that header', async () => {
  const { url } = await serve('proxied', [...ONE_MATCH_EACH, '--trust-proxy', 'X-Forwarded-For']);
  const create = async (forwarded: string, claimed = '192.0.2.9') => {
    const headers = {
      'Content-Type': 'application/json',
      'X-Forwarded-For': forwarded,
      'CF-Connecting-IP': claimed,
    };
    const body = '{"numPlayers":2}';
    return (await fetch(`${url}/games/ringo/create`, { method: 'POST', headers, body })).status;
  };
  expect(await create('192.0.2.1')).toBe(200);
  expect(await create('192.0.2.2')).toBe(200);
  expect(await create('192.0.2.3, 192.0.2.1', '192.0.2.4')).toBe(429);
});

test('a start removes the databases that hold nothing, and no others', async () => {
  const data = join(folder, 'tidied');
  const databases = () =>
    readdirSync(data, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /-(Match|Device|Club)\/\w{64}\.sqlite$/.test(name),
    );
  const first = await serve('tidied');
  const visitor = new Visitor(first.url, '192.0.2.1');
  // At the kill, all of this match is still in SQLite's log, and so is the deletion of the next.
  const kept = await visitor.create(Ringo);
  const deleted = await visitor.create(Ringo);
  await visitor.request(`/games/ringo/${deleted.matchID}/leave`, deleted);
  for (const matchID of [deleted.matchID, toMatchID('a'.repeat(14))]) {
    expect((await fetch(`${first.url}/api/matches/${matchID}`)).status).toBe(404);
  }
  const { cookie } = await visitor.request(`/api/device/seats/${kept.matchID}`, kept);
  await visitor.request('/api/device/matches', undefined, cookie);
  const club = await visitor.addToClubs('', { name: 'Kept' });
  const { clubID, key } = await visitor.addToClubs('', { name: 'Deleted' });
  await fetch(`${first.url}/api/clubs/${clubID}`, { method: 'DELETE', headers: bearer(key) });
  await expect(serve('tidied')).rejects.toThrow('Another Tavolo');
  expect(databases(), 'those that are open stay').toHaveLength(6);
  await first.kill();

  // Two that workerd closed in good order, which leaves no log. They are of the same size.
  const closed = (name: string) => join('tavolo-Device', `${name[0].repeat(64)}.sqlite`);
  for (const name of ['empty', 'data']) {
    cpSync(`test/tools/fixtures/${name}.sqlite`, join(data, closed(name)));
  }

  const { url } = await serve('tidied');
  expect(databases().toSorted()).toEqual([
    expect.stringContaining('-Club'),
    closed('data'),
    expect.stringContaining('-Match'),
  ]);
  expect((await fetch(`${url}/api/clubs/${club.clubID}`)).status).toBe(200);
  expect((await fetch(`${url}/api/matches/${kept.matchID}`)).status).toBe(200);
});

test('a game’s error is printed with its place in the source', async () => {
  const source = join(folder, 'throws.ts');
  writeFileSync(
    source,
    `type Unused = number;
    export default {
      fetch() {
        console.error(JSON.stringify({ stack: new Error('No such card').stack }));
        return new Response();
      },
    };`,
  );
  const script = join(folder, 'built/index.js');
  await build({
    entryPoints: [source],
    outfile: script,
    format: 'esm',
    minify: true,
    sourcemap: true,
  });
  const lines: string[] = [];
  const worker = { ...hostWorker(script), durableObjects: {} };
  const server = await startWorkerd({
    data: join(folder, 'mapped'),
    worker,
    onLine: (line) => lines.push(line),
  });
  onTestFinished(() => server.stop());
  await fetch(server.url);
  await expect.poll(() => lines, { timeout: 60_000 }).toHaveLength(1);
  expect(JSON.parse(lines[0]).stack).toContain(`(${relative('.', source)}:4:47)`);
});

test('what a Worker prints is escaped, and a long word in it stalls nothing', async () => {
  const script = join(folder, 'noisy/index.js');
  const contents = `export default {
    fetch() {
      console.error('x'.repeat(300_000) + '\\x1b[2J\\x9b\\u202e');
      return new Response();
    },
  };`;
  await build({ stdin: { contents }, outfile: script, format: 'esm', sourcemap: true });
  const lines: string[] = [];
  const server = await startWorkerd({
    data: join(folder, 'escaped'),
    worker: { ...hostWorker(script), durableObjects: {} },
    onLine: (line) => lines.push(line),
  });
  onTestFinished(() => server.stop());
  const before = process.cpuUsage();
  await fetch(server.url);
  await expect.poll(() => lines, { timeout: 60_000 }).toHaveLength(1);
  expect(lines[0].slice(300_000)).toBe(String.raw`\u001b[2J\u009b\u202e`);
  // In quadratic time this line takes over a minute.
  expect(process.cpuUsage(before).user / 1e6).toBeLessThan(10);
});

test('a second server on a data folder is refused until the first is killed', async () => {
  const first = await serve('shared');
  await expect(serve('shared')).rejects.toThrow('Another Tavolo is keeping its matches in');
  await first.kill();
  await expect(serve('shared')).resolves.toHaveProperty('url');
});

test('a data folder is refused while a workerd has it open, though no server holds its lock', async () => {
  const stray = await startWorkerd({ data: join(folder, 'stray') });
  onTestFinished(() => stray.stop());
  await expect(serve('stray')).rejects.toThrow('A workerd process is still using');
});

test.skipIf(process.platform === 'win32')('a suspended server keeps its data folder', async () => {
  const { child } = await serve('suspended');
  child.kill('SIGSTOP');
  await expect(serve('suspended')).rejects.toThrow('Another Tavolo is keeping its matches in');
});

test('an invalid setting stops the server from starting', () => {
  const options = ['--port', '0', '--data', join(folder, 'unset')];
  expect(runTavolo(...options, '--var', 'TAVOLO_LIMITS={"spectator":1}')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('TAVOLO_LIMITS has no limit "spectator"'),
  });
});

test('a data folder that cannot be created is refused with its path', () => {
  const file = join(folder, 'a-file');
  writeFileSync(file, '');
  expect(runTavolo('--port', '0', '--data', file).stderr).toContain(
    `Cannot keep matches in ${file}`,
  );
});

test.for([
  [['--port', 'eighty'], '--port must be a whole number from 0 to 65535, not "eighty"'],
  [['--prot', '80'], "Unknown option '--prot'"],
  [['--var', 'LIMITS'], '--var takes NAME=value'],
  [['--trust-proxy', 'true'], '--trust-proxy takes a header'],
  [['play'], 'There is no command "play"'],
] as const)('%j is refused with its cause and no stack', ([args, cause]) => {
  const { status, stderr } = runTavolo(...args);
  expect(status).toBe(1);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('    at ');
});

test.for(['serve', 'solve'])('%s has help', (command) => {
  expect(runTavolo('--help').stdout).toContain(`  ${command} `);
  expect(runTavolo(command, '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`tavolo ${command}`),
  });
});
