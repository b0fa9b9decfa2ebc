// `npm run cost`: what Cloudflare would count for whole matches on the site.

import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { formatNumber, printTable } from '../bench/report';
import { LOOPBACK } from '../../cli/serve/options';
import { objectRequests } from '../soak/rude/cost';
import { startMeteredServer } from '../soak/rude/server';
import { UsageError } from '../../cli/usage';
import { measureListings } from './listings';
import { makeScenarios, playMatch } from './matches';
import { compareTransports } from './transports';

const HELP = `Usage: npm run cost -- [--transports]

Plays whole matches as the site's pages do, on a server of its own with a simulated clock, and counts
the rows and the requests, from the home page to the deletion of the match. Then it counts those of
a lobby's listings.

  --transports  Compare boardgame.io's SocketIO transport with WorkerTransport instead`;

async function printTransports(folder: string): Promise<void> {
  const server = await startMeteredServer(folder);
  const scenario = makeScenarios()['Ringo by link'];
  const rows = await compareTransports(server, scenario).finally(() => server.stop());
  if (server.errors.length > 0) throw new UsageError(`The host logged ${server.errors[0]}`);
  printTable('Ringo by each transport', rows);
}

async function printMatches(folder: string): Promise<void> {
  let pushes = 0;
  const pushService = createServer((request, response) => {
    pushes++;
    request.resume().on('end', () => response.writeHead(201).end());
  });
  await once(pushService.listen(0, LOOPBACK), 'listening');
  const pushOrigin = `http://${LOOPBACK}:${(pushService.address() as AddressInfo).port}`;

  const rows = [
    ['Match', 'Moves', 'Rows written', 'Rows read', 'Object requests', 'Worker requests', 'Pushes'],
  ];
  try {
    for (const [name, scenario] of Object.entries(makeScenarios())) {
      const vars = { TAVOLO_PUSH_SERVICES: pushOrigin };
      const server = await startMeteredServer(join(folder, `${rows.length}`), vars);
      let moves = 0;
      pushes = 0;
      const spent = await server
        .measure(async () => (moves = await playMatch(server, scenario, `${pushOrigin}/push`)))
        .finally(() => server.stop());
      if (server.errors.length > 0) throw new UsageError(`The host logged ${server.errors[0]}`);
      const figures = [
        moves,
        spent.rows,
        spent.rowsRead,
        objectRequests(spent),
        spent.requests,
        pushes,
      ];
      rows.push([name, ...figures.map((figure) => formatNumber(figure))]);
    }
  } finally {
    pushService.close();
  }
  printTable('A whole match on the site', rows);

  const server = await startMeteredServer(join(folder, 'listings'));
  printTable('A listing', await measureListings(server).finally(() => server.stop()));
}

export async function cost(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { transports: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(HELP);
  const folder = await mkdtemp(join(tmpdir(), 'tavolo-cost-'));
  const print = values.transports ? printTransports : printMatches;
  await print(folder).finally(() => rm(folder, { recursive: true }));
}
