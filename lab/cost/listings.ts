// What it costs to list matches, as the stock `<Lobby>` does every two seconds.

import { Ringo } from '../../games';
import { formatNumber } from '../bench/report';
import { objectRequests } from '../soak/rude/cost';
import type { MeteredServer } from '../soak/rude/server';
import { Visitor } from '../soak/rude/visitor';

/** As many waiting matches as finished ones, which is the dearest mix. */
const MATCHES = 200;

/** A table with its header. */
export async function measureListings(server: MeteredServer): Promise<string[][]> {
  const makeMatch = async (index: number) => {
    const maker = new Visitor(server.url, `10.0.1.${index}`);
    const seat = await maker.create(Ringo);
    if (index % 2 === 0) return;
    await maker.join(Ringo, seat.matchID);
    const socket = await maker.connect(Ringo, seat);
    socket.send({ type: 'act', action: { type: 'resign' } });
    await socket.until(() => socket.state!.ctx.gameover);
    await socket.close();
  };
  for (let index = 0; index < MATCHES; index++) await makeMatch(index);

  const tab = new Visitor(server.url, '10.0.0.1');
  const rows = [
    [`Among ${MATCHES} listed matches`, 'Rows read', 'Object requests', 'Worker requests'],
  ];
  const list = async (name: string) => {
    const spent = await server.measure(() => tab.request(`/games/${Ringo.name}`));
    const figures = [spent.rowsRead, objectRequests(spent), spent.requests];
    rows.push([name, ...figures.map((figure) => formatNumber(figure))]);
  };
  await list('The first');
  await list('The same again');
  await makeMatch(MATCHES);
  await list('After a new match');
  return rows;
}
