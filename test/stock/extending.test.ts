// The example of docs/making-games/extending.md, as it is printed, on workerd.

import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { Miniflare } from 'miniflare';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { RawSocket } from '../release/support/socket';

let miniflare: Miniflare;
let url: string;

async function firstScriptIn(page: string): Promise<string> {
  const text = await readFile(`docs/making-games/${page}`, 'utf8');
  return /```js\n(.*?)```/s.exec(text)![1];
}

beforeAll(async () => {
  const folder = await mkdtemp(join(tmpdir(), 'tavolo-'));
  await writeFile(join(folder, 'game.js'), await firstScriptIn('own-host.md'));
  const { outputFiles } = await build({
    stdin: { contents: await firstScriptIn('extending.md'), resolveDir: folder },
    alias: { 'tavolo/host': resolve('worker/host/index.ts') },
    bundle: true,
    write: false,
    format: 'esm',
    external: ['cloudflare:*'],
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  await rm(folder, { recursive: true });
  miniflare = new Miniflare({
    modules: [{ type: 'ESModule', path: 'worker.js', contents: outputFiles[0].text }],
    compatibilityDate: '2026-04-26',
    bindings: { LEAGUE_SECRET: 'organiser' },
    kvNamespaces: ['RESULTS'],
    durableObjects: {
      MATCHES: { className: 'Match', useSQLite: true },
      DIRECTORY: { className: 'Directory', useSQLite: true },
    },
    cf: false,
  });
  url = (await miniflare.ready).origin;
  return () => miniflare.dispose();
});

const headers = { Authorization: 'Bearer organiser' };
const body = JSON.stringify({ round: 3, players: [{ name: 'Ann' }, { name: 'Bo' }] });

test('the league seats a round, counts its takebacks and files its result', async () => {
  const created = await fetch(`${url}/api/league`, { method: 'POST', headers, body });
  const { matchID, seats } = await created.json();
  const match = { game: 'race', matchID, credentials: seats.map((seat) => seat.credentials) };
  const [ann, bo] = await Promise.all(['0', '1'].map((id) => RawSocket.connect(url, match, id)));
  onTestFinished(() => [ann, bo].forEach((socket) => socket.close()));
  const get = async (path: string) => (await fetch(url + path, { headers })).json();

  await ann.move({ name: 'roll', args: [] });
  ann.act({ type: 'offer', kind: 'takeback' });
  await bo.until(({ table }) => table.offer);
  expect(await get(`/api/league?match=${matchID}`)).toBe(0);
  bo.act({ type: 'answer', accept: true });
  await bo.until(({ table }) => table.closedOffer);
  expect(await get(`/api/league?match=${matchID}`)).toBe(1);

  ann.act({ type: 'resign' });
  const results = await miniflare.getKVNamespace('RESULTS');
  await expect
    .poll(() => results.get(matchID, 'json'), { timeout: 20_000 })
    .toMatchObject({ round: 3, winner: '1', reason: 'resignation' });
});

test('its route is only for the organiser', async () => {
  const refused = await fetch(`${url}/api/league`, { method: 'POST', body });
  expect([refused.status, await refused.text()]).toEqual([403, 'Only the organiser may do that']);
});
