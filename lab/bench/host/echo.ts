import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import WebSocket from 'ws';
import { ByteMeter, type BenchMatch } from './match';

/** Two sockets to a new bare Durable Object: see `Echo` in the benchmark's Worker. */
export async function openEcho(url: string): Promise<BenchMatch> {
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
