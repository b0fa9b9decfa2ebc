import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Game } from 'boardgame.io';
import { Ringo } from '../../../games';
import type { TimeControl } from '../../../protocol/table';
import { DIST } from '../../dist';
import { spawnServer } from '../../harness/process';
import { hostTestServer, stockTestServer, UNHURRIED } from '../../harness/test-server';
import { hostWorker, startWorkerd } from '../../serve/workerd';
import { openEcho } from './echo';
import { reportGrowth } from './growth';
import { figure, printTable } from '../report';
import { wholeGames } from './scripts';
import { manyMatches, MOVES_A_MATCH, oneMatch, type Opener } from './speed';
import { reportStorage } from './storage';
import { GameTable, type Turn } from './table';

const GAME = Ringo as Game;
const CLOCK: TimeControl = { kind: 'bank', seconds: 300, increment: 3 };

export async function benchHost(): Promise<void> {
  // FlatFile loads it by itself; missing it here gives the clearer error.
  createRequire(import.meta.url).resolve('node-persist');

  const games = wholeGames(GAME, 100, MOVES_A_MATCH);
  const folder = await mkdtemp(join(tmpdir(), 'tavolo-bench-'));
  const vars = { TAVOLO_LIMITS: JSON.stringify(UNHURRIED) };
  const worker = hostWorker(join(DIST, 'command/bench-worker.js'));
  worker.durableObjects = {
    ...worker.durableObjects,
    ECHOES: { className: 'Echo', useSQLite: true },
  };
  const stock = (...args: string[]) =>
    spawnServer(process.execPath, [join(DIST, 'command/stock-server.js'), ...args], {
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
      'This host': () => GameTable.open(hostTestServer(site.url), GAME, { clock: CLOCK }),
      'Stock, FlatFile': () => GameTable.open(stockTestServer(flatFile.url), GAME),
      'Stock, in memory': () => GameTable.open(stockTestServer(inMemory.url), GAME),
      'Bare Durable Object': () => openEcho(metered.url),
    });
    await reportStorage(hostTestServer(metered.url), GAME, games);
    await reportGrowth(hostTestServer(metered.url));
  } finally {
    await Promise.all([site.stop(), metered.stop(), flatFile.kill(), inMemory.kill()]);
    await rm(folder, { recursive: true });
  }
}

/** The first server is this host, and the second its durable peer. */
async function reportSpeed(games: Turn[][], servers: Record<string, Opener>): Promise<void> {
  const names = Object.keys(servers);
  // This comes first because it also warms every server up.
  const crowd = await manyMatches(games, Object.values(servers));
  printTable(`${games.length} matches at once`, [
    ['Server', 'Median ms', 'Moves a second'],
    ...crowd.map(({ medianMs, movesPerSecond }, index) => [
      names[index],
      figure(medianMs, 1),
      figure(movesPerSecond),
    ]),
  ]);

  const alone = await oneMatch(games, Object.values(servers));
  printTable('One match at a time', [
    ['Server', 'Median ms', '99% ms', 'Moves a second', 'Bytes a move'],
    ...alone.map(({ medianMs, slowMs, movesPerSecond, bytesPerMove }, index) => [
      names[index],
      figure(medianMs, 2),
      figure(slowMs, 2),
      figure(movesPerSecond),
      figure(bytesPerMove),
    ]),
  ]);

  const ratio = <Name extends string>([host, peer]: Record<Name, number>[], name: Name): string =>
    figure(host[name] / peer[name], 2);
  printTable(`${names[0]} against ${names[1]}`, [
    ['Figure', 'Ratio', 'Target'],
    ['Median round trip, one match', ratio(alone, 'medianMs'), 'at most 0.25'],
    ['Moves a second, 100 matches', ratio(crowd, 'movesPerSecond'), 'at least 2'],
    ['Bytes a move', ratio(alone, 'bytesPerMove'), 'at most 0.5'],
  ]);
}
