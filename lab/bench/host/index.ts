// `npm run bench -- host`: this host's speed, rows and growth, beside the stock server and a bare
// Durable Object. docs/internals/figures.md explains the figures.

import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Game } from 'boardgame.io';
import { Ringo } from '../../../games';
import type { TimeControl } from '../../../protocol/table';
import { DIST } from '../../../cli/dist';
import { spawnServer } from '../../harness/process';
import { hostTestServer, stockTestServer, RAISED_LIMITS } from '../../harness/test-server';
import { hostWorker, startWorkerd } from '../../../cli/serve/workerd';
import { openEcho } from './echo';
import { reportGrowth } from './growth';
import { formatNumber, printTable } from '../report';
import { scriptGames } from './scripts';
import { measureConcurrent, MOVES_PER_MATCH, measureSingle, type MatchOpener } from './speed';
import { reportStorage } from './storage';
import { TransportMatch, type ScriptedMove } from './match';

const GAME = Ringo as Game;
const CLOCK: TimeControl = { kind: 'bank', seconds: 300, increment: 3 };

export async function benchHost(): Promise<void> {
  // FlatFile needs this package. If it is missing, failing here gives a clearer error.
  createRequire(import.meta.url).resolve('node-persist');

  const games = scriptGames(GAME, 100, MOVES_PER_MATCH);
  const folder = await mkdtemp(join(tmpdir(), 'tavolo-bench-'));
  const vars = { TAVOLO_LIMITS: JSON.stringify(RAISED_LIMITS) };
  const worker = hostWorker(join(DIST, 'lab/bench-worker.js'));
  worker.durableObjects = {
    ...worker.durableObjects,
    ECHOES: { className: 'Echo', useSQLite: true },
  };
  const stock = (...args: string[]) =>
    spawnServer(process.execPath, [join(DIST, 'lab/stock-server.js'), ...args], {
      // Otherwise it checks after every move that the state can be serialised.
      env: { NODE_ENV: 'production' },
    });
  const [site, metered, flatFile, inMemory] = await Promise.all([
    startWorkerd({ data: join(folder, 'site'), vars }),
    startWorkerd({ data: join(folder, 'metered'), vars, worker }),
    stock(join(folder, 'flat-file')),
    stock(),
  ]);

  for (const { child } of [flatFile, inMemory]) child.stderr?.pipe(process.stderr);

  try {
    await reportSpeed(games, {
      'This host': () => TransportMatch.open(hostTestServer(site.url), GAME, { clock: CLOCK }),
      'Stock, FlatFile': () => TransportMatch.open(stockTestServer(flatFile.url), GAME),
      'Stock, in memory': () => TransportMatch.open(stockTestServer(inMemory.url), GAME),
      'Bare Durable Object': () => openEcho(metered.url),
    });
    await reportStorage(hostTestServer(metered.url), games);
    await reportGrowth(hostTestServer(metered.url));
  } finally {
    await Promise.all([site.stop(), metered.stop(), flatFile.kill(), inMemory.kill()]);
    await rm(folder, { recursive: true });
  }
}

/** The ratios compare the first server, this host, with each of the others. */
async function reportSpeed(
  games: ScriptedMove[][],
  servers: Record<string, MatchOpener>,
): Promise<void> {
  const names = Object.keys(servers);
  // This comes first because it also warms every server up.
  const concurrent = await measureConcurrent(games, Object.values(servers));
  printTable(`${games.length} matches at once`, [
    ['Server', 'Median ms', 'Moves a second'],
    ...concurrent.map(({ medianMs, movesPerSecond }, index) => [
      names[index],
      formatNumber(medianMs, 1),
      formatNumber(movesPerSecond),
    ]),
  ]);

  const single = await measureSingle(games, Object.values(servers));
  printTable('One match at a time', [
    ['Server', 'Median ms', '99% ms', 'Moves a second', 'Bytes a move'],
    ...single.map(({ medianMs, p99Ms, movesPerSecond, bytesPerMove }, index) => [
      names[index],
      formatNumber(medianMs, 2),
      formatNumber(p99Ms, 2),
      formatNumber(movesPerSecond),
      formatNumber(bytesPerMove),
    ]),
  ]);

  const ratios = <Name extends string>([host, ...peers]: Record<Name, number>[], name: Name) =>
    peers.map((peer) => formatNumber(host[name] / peer[name], 2));
  printTable(`${names[0]}, divided by each of the others`, [
    ['Figure', ...names.slice(1)],
    ['Median round trip, one match', ...ratios(single, 'medianMs')],
    ['Moves a second, 100 matches', ...ratios(concurrent, 'movesPerSecond')],
    ['Bytes a move', ...ratios(single, 'bytesPerMove')],
  ]);
}
