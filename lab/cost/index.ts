// `npm run cost`: what Cloudflare would count for whole matches on the site.

import { createServer } from 'node:http';
import { listen } from '../../cli/serve/addresses';
import { LOOPBACK } from '../../cli/serve/options';
import { parseFlags, UsageError } from '../../cli/usage';
import { Ringo } from '../../games';
import { TRANSFER_LIMITS, TRANSFERS_PATH } from '../../protocol/transfer';
import { printTable, type Row } from '../harness/report';
import { Visitor } from '../harness/visitor';
import { type Cost, objectRequests } from '../metered/cost';
import { type MeteredServer, withMeteredServer } from '../metered/server';
import { playEvening } from './evening';
import { makeScenarios, passRetention, playMatch } from './matches';
import { compareTransports } from './transports';

const HELP = `Usage: npm run cost -- [--transports] [--evening]

Plays whole matches as the site's pages do, on a server of its own with a simulated clock, and counts
the rows and the requests, from the home page to the deletion of the match. Then it counts those of
a lobby's listings, of crowds that ask for the lists, and of transfer links.

  --transports  Compare boardgame.io's SocketIO transport with WorkerTransport instead
  --evening     Count a club's evening instead. Fails if it takes over an eighth of a free day`;

/** What the free plan allows in a day, in the order of the columns. */
const FREE_DAY = [100_000, 5_000_000, 100_000, 100_000];
const COLUMNS = ['Rows written', 'Rows read', 'Object requests', 'Worker requests'];
const columnsOf = (spent: Cost) => [
  spent.rows,
  spent.rowsRead,
  objectRequests(spent),
  spent.requests,
];

const MINUTE_MS = 60_000;

/** As many waiting matches as finished ones, which is the dearest mix. */
const LISTED_MATCHES = 200;

async function measureMatches(): Promise<Row[]> {
  let pushes = 0;
  const pushService = createServer((request, response) => {
    pushes++;
    request.resume().on('end', () => response.writeHead(201).end());
  }).unref();
  const pushOrigin = `http://${LOOPBACK}:${await listen(pushService)}`;

  const rows: Row[] = [['Match', 'Moves', ...COLUMNS, 'Directory calls', 'Pushes']];
  for (const [name, scenario] of Object.entries(makeScenarios())) {
    let moves = 0;
    pushes = 0;
    const play = (server: MeteredServer) =>
      server.measure(async () => {
        moves = await playMatch(server, scenario, `${pushOrigin}/push`);
        await passRetention(server);
      });
    const spent = await withMeteredServer(play, { TAVOLO_PUSH_SERVICES: pushOrigin });
    rows.push([name, moves, ...columnsOf(spent), spent.directoryCalls, pushes]);
  }
  return rows;
}

async function reportEvenings(): Promise<void> {
  const { 'Ringo by link': ringo, 'Carrom, one board': carrom } = makeScenarios();
  const rows: Row[] = [['Game', 'Moves', ...COLUMNS]];
  let isTooDear = false;
  for (const scenario of [ringo, carrom]) {
    let moves = 0;
    const play = (server: MeteredServer) =>
      server.measure(async () => {
        moves = await playEvening(server, scenario);
        await passRetention(server);
      });
    const spent = columnsOf(await withMeteredServer(play));
    rows.push([scenario.game.name!, moves, ...spent]);
    isTooDear ||= spent.some((count, column) => count > FREE_DAY[column] / 8);
  }
  printTable('Twelve people play five rounds', rows);
  if (isTooDear) throw new UsageError('An evening takes more than an eighth of a free day.');
}

/** What it costs to list matches, as the stock `<Lobby>` does every two seconds. */
async function measureListings(server: MeteredServer): Promise<Row[]> {
  const makeMatch = async (index: number) => {
    const maker = new Visitor(server.url, `10.0.1.${index}`);
    const seat = await maker.create(Ringo);
    if (index % 2 === 0) return;
    await maker.join(Ringo, seat.matchID);
    const socket = await maker.connect(Ringo, seat);
    await socket.resign();
    await socket.close();
  };
  for (let index = 0; index < LISTED_MATCHES; index++) await makeMatch(index);

  const tab = new Visitor(server.url, '10.0.0.1');
  const list = async (name: string): Promise<Row> => {
    const spent = await server.measure(() => tab.request(`/games/${Ringo.name}`));
    return [name, spent.rowsRead, objectRequests(spent), spent.requests];
  };
  const unchanged = [await list('The first'), await list('The same again')];
  await makeMatch(LISTED_MATCHES);
  return [
    [`Among ${LISTED_MATCHES} listed matches`, 'Rows read', 'Object requests', 'Worker requests'],
    ...unchanged,
    await list('After a new match'),
  ];
}

/** Visitors who each ask for a list, spread evenly over the home page's shortest wait. */
async function measureCrowds(server: MeteredServer): Promise<Row[]> {
  const rows: Row[] = [
    ['List', 'Visitors', 'Directory calls', 'Object requests', 'Worker requests'],
  ];
  for (const path of ['/api/tables', `/games/${Ringo.name}`]) {
    for (const visitors of [150, 1500]) {
      const spent = await server.measure(async () => {
        for (let second = 0; second < 15; second++) {
          const ask = (_: unknown, id: number) =>
            new Visitor(server.url, `10.1.${second}.${id}`).request(path);
          await Promise.all(Array.from({ length: visitors / 15 }, ask));
          await server.advance(1000);
        }
      });
      rows.push([path, visitors, spent.directoryCalls, objectRequests(spent), spent.requests]);
      await server.advance(MINUTE_MS);
    }
  }
  return rows;
}

/** Links that are each opened once, and are so far apart that no two are deleted together. */
async function measureTransfers(server: MeteredServer): Promise<Row[]> {
  const { perAddress: links, minutes } = TRANSFER_LIMITS;
  const spent = await server.measure(async () => {
    for (let link = 0; link < links; link++) {
      const path = `${TRANSFERS_PATH}/${`${link}`.padStart(32, '0')}`;
      await fetch(server.url + path, {
        method: 'PUT',
        body: new Uint8Array(TRANSFER_LIMITS.bytes),
      });
      await new Visitor(server.url).request(path);
      await server.advance(2 * minutes * MINUTE_MS);
    }
    await server.advance(24 * 60 * MINUTE_MS);
  });
  return [
    ['Links', ...COLUMNS],
    [links, ...columnsOf(spent)],
  ];
}

export async function cost(args: string[]): Promise<void> {
  const { flags } = parseFlags(args, HELP, {
    transports: { type: 'boolean' },
    evening: { type: 'boolean' },
  });
  if (flags.evening) return reportEvenings();
  if (flags.transports) {
    return printTable('Ringo by each transport', await withMeteredServer(compareTransports));
  }
  printTable('A whole match on the site', await measureMatches());
  printTable('A listing', await withMeteredServer(measureListings));
  printTable('A crowd, for 15 seconds', await withMeteredServer(measureCrowds));
  printTable('Transfers to another device', await withMeteredServer(measureTransfers));
}
