// A slow network in front of a server. DevTools' own throttling would leave out the service worker.

import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

const ROUND_TRIP_MS = 150;
const BYTES_PER_MS = 1_600_000 / 8 / 1000;
/** A reply arrives in pieces, so that a page can start on its first. */
const PIECE_BYTES = 4096;

export interface SlowLink extends Disposable {
  url: string;
  isSlow: boolean;
}

/** All connections share one bandwidth each way. Opening one takes no time, as with HTTP/2's streams. */
export async function slowLink(serverUrl: string): Promise<SlowLink> {
  const sockets = new Set<Socket>();
  const freeAt = { up: 0, down: 0 };

  function carry(from: Socket, to: Socket, way: 'up' | 'down'): void {
    let delivered = Promise.resolve();
    function send(bytes: number, deliver: () => void): void {
      const now = performance.now();
      if (link.isSlow) freeAt[way] = Math.max(freeAt[way], now) + bytes / BYTES_PER_MS;
      const delayMs = link.isSlow ? freeAt[way] + ROUND_TRIP_MS / 2 - now : 0;
      const arrived = new Promise((resolve) => setTimeout(resolve, delayMs));
      delivered = delivered.then(() => arrived).then(deliver);
    }
    sockets.add(from.setNoDelay());
    from.on('data', (data: Buffer) => {
      for (let start = 0; start < data.length; start += PIECE_BYTES) {
        const piece = data.subarray(start, start + PIECE_BYTES);
        send(piece.length, () => to.write(piece));
      }
    });
    from.on('close', () => send(0, () => to.end())).on('error', () => {});
  }

  const server = createServer((browser) => {
    const site = connect(Number(new URL(serverUrl).port), '127.0.0.1');
    carry(browser, site, 'up');
    carry(site, browser, 'down');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const link: SlowLink = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    isSlow: true,
    [Symbol.dispose]() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  return link;
}
