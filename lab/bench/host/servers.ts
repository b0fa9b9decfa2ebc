// The servers that the host benchmark compares. Each is a process of its own, so that its CPU time can
// be told from the others' and from the clients'.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Game } from 'boardgame.io';
import type { WorkerOptions } from 'miniflare';
import WebSocket from 'ws';
import { DIST } from '../../../cli/dist';
import { hostWorker, siteWorker } from '../../../cli/serve/workerd';
import { Ringo } from '../../../games';
import type { TimeControl } from '../../../protocol/table';
import { spawnServer } from '../../harness/process';
import { hostTestServer, RAISED_LIMITS, stockTestServer } from '../../harness/test-server';
import { type BenchMatch, ByteMeter, TransportMatch } from '../../harness/transport-match';
import { startMeasuredWorkerd } from '../../harness/usage';

export const GAME = Ringo as Game;
export const VARS = { TAVOLO_LIMITS: JSON.stringify(RAISED_LIMITS) };
const CLOCK: TimeControl = { kind: 'bank', seconds: 300, increment: 3 };

export interface BenchServer {
  /** Opens a new match of the game. */
  open(): Promise<BenchMatch>;
  pid: number;
  stop(): Promise<void>;
}

async function startWorker(
  data: string,
  worker: WorkerOptions,
  open: (url: string) => Promise<BenchMatch>,
): Promise<BenchServer> {
  const workerd = await startMeasuredWorkerd({ data, worker, vars: VARS });
  return { pid: workerd.pid, open: () => open(workerd.url), stop: () => workerd.stop() };
}

/** A built site, by default Tavolo's own. */
export function startSite(data: string, site?: string): Promise<BenchServer> {
  const open = (url: string) => TransportMatch.open(hostTestServer(url), GAME, { clock: CLOCK });
  return startWorker(data, siteWorker(site), open);
}

/** An object of lab/metered/worker/peers.ts. Its sockets pass the same router of assets as a site's. */
export function startPeer(data: string, className: 'Bare' | 'Reducer'): Promise<BenchServer> {
  const worker = {
    ...hostWorker(join(DIST, 'lab/peers-worker.js')),
    durableObjects: { PEERS: { className, useSQLite: true } },
    assets: siteWorker().assets,
  };
  return startWorker(data, worker, openPeer);
}

async function openPeer(url: string): Promise<BenchMatch> {
  const agent = new ByteMeter();
  const address = `${url}/api/${randomUUID()}`;
  const sockets = [0, 1].map(() => new WebSocket(address, { agent, perMessageDeflate: false }));
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  return {
    async play(move) {
      sockets[move.seat].send(JSON.stringify(move));
      await Promise.all(sockets.map((socket) => once(socket, 'message')));
    },
    bytes: () => agent.bytes(),
    close: () => sockets.forEach((socket) => socket.close()),
  };
}

/** boardgame.io's server. Without a folder, it keeps its matches in memory. */
export async function startStock(...folder: string[]): Promise<BenchServer> {
  const args = [join(DIST, 'lab/stock-server.js'), ...folder];
  // Otherwise it checks after every move that the state can be serialised.
  const server = await spawnServer(process.execPath, args, { env: { NODE_ENV: 'production' } });
  server.child.stderr?.pipe(process.stderr);
  return {
    open: () => TransportMatch.open(stockTestServer(server.url), GAME),
    pid: server.child.pid!,
    stop: () => server.kill(),
  };
}
