// `npm run bench -- host`: this host's speed, rows and growth, beside the stock server and a bare
// Durable Object. docs/internals/figures.md explains the figures.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Game } from 'boardgame.io';
import WebSocket from 'ws';
import { DIST } from '../../../cli/dist';
import { startWorkerd } from '../../../cli/serve/workerd';
import { Ringo } from '../../../games';
import type { TimeControl } from '../../../protocol/table';
import { scriptGames } from '../../harness/moves';
import { spawnServer, withTemporaryFolder } from '../../harness/process';
import { hostTestServer, RAISED_LIMITS, stockTestServer } from '../../harness/test-server';
import { type BenchMatch, ByteMeter, TransportMatch } from '../../harness/transport-match';
import { withMeteredServer } from '../../metered/server';
import { reportGrowth } from './growth';
import { MOVES_PER_MATCH, reportSpeed } from './speed';
import { reportStorage } from './storage';

const GAME = Ringo as Game;
const CLOCK: TimeControl = { kind: 'bank', seconds: 300, increment: 3 };
const VARS = { TAVOLO_LIMITS: JSON.stringify(RAISED_LIMITS) };

export async function benchHost(): Promise<void> {
  await withMeteredServer(async (metered) => {
    await withTemporaryFolder((folder) => compareServers(folder, metered.url));
    await reportStorage();
    await reportGrowth(metered);
  }, VARS);
}

async function compareServers(folder: string, echoUrl: string): Promise<void> {
  const games = scriptGames(GAME, 100, MOVES_PER_MATCH);
  const stock = (...args: string[]) =>
    spawnServer(process.execPath, [join(DIST, 'lab/stock-server.js'), ...args], {
      // Otherwise it checks after every move that the state can be serialised.
      env: { NODE_ENV: 'production' },
    });
  const [site, flatFile, inMemory] = await Promise.all([
    startWorkerd({ data: join(folder, 'site'), vars: VARS }),
    stock(join(folder, 'flat-file')),
    stock(),
  ]);
  for (const { child } of [flatFile, inMemory]) child.stderr?.pipe(process.stderr);

  await reportSpeed(games, {
    'This host': () => TransportMatch.open(hostTestServer(site.url), GAME, { clock: CLOCK }),
    'Stock, FlatFile': () => TransportMatch.open(stockTestServer(flatFile.url), GAME),
    'Stock, in memory': () => TransportMatch.open(stockTestServer(inMemory.url), GAME),
    'Bare Durable Object': () => openEcho(echoUrl),
  }).finally(() => Promise.all([site.stop(), flatFile.kill(), inMemory.kill()]));
}

/** Two sockets to a new bare Durable Object: see `Echo` in the metered Worker. */
async function openEcho(url: string): Promise<BenchMatch> {
  const agent = new ByteMeter();
  const address = `${url}/echo/${randomUUID()}`;
  const sockets = [0, 1].map(() => new WebSocket(address, { agent, perMessageDeflate: false }));
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  return {
    async play({ seat, ...move }) {
      sockets[seat].send(JSON.stringify(move));
      await Promise.all(sockets.map((socket) => once(socket, 'message')));
    },
    bytes: () => agent.bytes(),
    close: () => sockets.forEach((socket) => socket.close()),
  };
}
