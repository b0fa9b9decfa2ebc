import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, vi } from 'vitest';
import { startStock, type StockServer } from '../../lab/harness/stock';
import { RAISED_LIMITS } from '../../lab/harness/test-server';
import { hostWorker, startWorkerd, type Workerd } from '../../cli/serve/workerd';
import { bundleWorker } from '../../lab/tasks/bundle.js';
import { GAMES } from './games';

export interface Servers {
  stock: StockServer;
  host: Workerd;
  /** What the host has printed. */
  log: string[];
  /** The folder of the host's databases. */
  data: string;
}

/** Serves the test games from the stock server and from this host, for the tests of one file. */
export function useServers() {
  const servers = { log: [] as string[] } as Servers;

  beforeAll(async () => {
    // boardgame.io reports every refused move, on its server and in its client.
    for (const level of ['log', 'warn', 'error'] as const) {
      vi.spyOn(console, level).mockReturnValue();
    }
    const folder = (servers.data = await mkdtemp(join(tmpdir(), 'tavolo-')));
    await bundleWorker('test/stock/worker.ts', join(folder, 'worker.js'));
    servers.stock = await startStock(GAMES);
    // Like any database, hand out copies: the reducer modifies the state that it is given.
    const { db } = servers.stock.server;
    const fetchStored = db.fetch.bind(db);
    db.fetch = (...args) => JSON.parse(JSON.stringify(fetchStored(...args)));
    servers.host = await startWorkerd({
      data: folder,
      worker: hostWorker(join(folder, 'worker.js')),
      vars: { TAVOLO_LIMITS: JSON.stringify(RAISED_LIMITS) },
      onLine: (line) => servers.log.push(line),
    });
  });

  afterAll(async () => {
    servers.stock.stop();
    await servers.host.stop();
    await rm(servers.data, { recursive: true });
  });

  return servers;
}
