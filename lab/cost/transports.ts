// What boardgame.io's own `SocketIO` transport costs beside `WorkerTransport`, on the same host.

import { setTimeout as sleep } from 'node:timers/promises';
import { TransportMatch } from '../harness/transport-match';
import { formatNumber, type Row } from '../harness/report';
import {
  hostTestServer,
  openMatch,
  socketIOTestServer,
  type TestServer,
} from '../harness/test-server';
import { objectRequests } from '../metered/cost';
import type { MeteredServer } from '../metered/server';
import { makeScenarios, type Scenario } from './matches';

/** Time for the host to hear that the clients have gone. */
const CLOSING_MS = 300;

const TRANSPORTS: Record<string, (url: string) => TestServer> = {
  WorkerTransport: hostTestServer,
  SocketIO: socketIOTestServer,
  'SocketIO, WebSocket alone': (url) => socketIOTestServer(url, { transports: ['websocket'] }),
  'SocketIO, polling alone': (url) => socketIOTestServer(url, { transports: ['polling'] }),
};

/** Connects `people` seats of a new match, plays the script, and disconnects. Returns the figures. */
async function measureVisit(
  server: MeteredServer,
  reach: TestServer,
  { game, script = [] }: Pick<Scenario, 'game' | 'script'>,
  people: number,
): Promise<Row> {
  const seats = await openMatch(server.url, game.name!, { numPlayers: 2 });
  const match = new TransportMatch(reach, game);
  const spent = await server.measure(async () => {
    await match.connect(seats.slice(0, people));
    for (const move of script) await match.play(move);
    match.close();
    await sleep(CLOSING_MS);
  });
  return [spent.rows, objectRequests(spent), spent.requests, formatNumber(match.bytes() / 1000, 1)];
}

/** A table with its header: one connection, and then a whole match, by each transport. */
export async function compareTransports(server: MeteredServer): Promise<Row[]> {
  const scenario = makeScenarios()['Ringo by link'];
  const rows: Row[] = [
    ['Transport', 'Of', 'Rows written', 'Object requests', 'Worker requests', 'kB'],
  ];
  const visits = [
    ['a connection', { game: scenario.game }, 1],
    [`${scenario.script?.length} moves`, scenario, 2],
  ] as const;
  for (const [visit, play, people] of visits) {
    for (const [name, reach] of Object.entries(TRANSPORTS)) {
      rows.push([name, visit, ...(await measureVisit(server, reach(server.url), play, people))]);
    }
  }
  return rows;
}
