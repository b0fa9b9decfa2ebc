// `npm run bench -- host`: this host's speed, rows and growth, beside the stock server and the least
// that a Durable Object can do. docs/internals/figures.md explains the figures.

import { join } from 'node:path';
import { scriptGames } from '../../harness/moves';
import { withTemporaryFolder } from '../../harness/process';
import { withMeteredServer } from '../../metered/server';
import { reportGrowth } from './growth';
import { GAME, startPeer, startSite, startStock, VARS, type BenchServer } from './servers';
import { MOVES_PER_MATCH, REDUCER, reportSpeed } from './speed';
import { reportStorage } from './storage';

/** `other` is another checkout, whose built site is measured in the same run. */
export async function benchHost(other?: string): Promise<void> {
  await withTemporaryFolder((folder) => compareServers(folder, other));
  await reportStorage();
  await withMeteredServer(reportGrowth, VARS);
}

async function compareServers(folder: string, other?: string): Promise<void> {
  const servers: Record<string, BenchServer> = {};
  try {
    servers['This host'] = await startSite(join(folder, 'site'));
    if (other) servers[other] = await startSite(join(folder, 'other'), join(other, 'dist/site'));
    servers[REDUCER] = await startPeer(join(folder, 'reducer'), 'Reducer');
    servers['Bare Durable Object'] = await startPeer(join(folder, 'bare'), 'Bare');
    servers['Stock, FlatFile'] = await startStock(join(folder, 'flat-file'));
    servers['Stock, in memory'] = await startStock();
    await reportSpeed(scriptGames(GAME, 100, MOVES_PER_MATCH), servers);
  } finally {
    await Promise.all(Object.values(servers).map((server) => server.stop()));
  }
}
