import type { AddressInfo } from 'node:net';
import type { Game, StorageAPI } from 'boardgame.io';
import { Server } from 'boardgame.io/server';
import { LOOPBACK } from '../../cli/serve/options';

export interface StockServer {
  url: string;
  server: ReturnType<typeof Server>;
  stop(): void;
}

/**
 * boardgame.io's own server, on a free loopback port. It keeps matches in memory unless given `db`.
 */
export async function startStock(games: Game[], db?: StorageAPI.Async): Promise<StockServer> {
  const server = Server({ games, db, origins: false });
  // `run` has no option for the address, but passes `port` to Node's `listen`, which takes this.
  const port = { host: LOOPBACK, port: 0 } as unknown as number;
  const running = await server.run({ port });
  const address = running.appServer.address() as AddressInfo;
  return {
    url: `http://${address.address}:${address.port}`,
    server,
    stop: () => server.kill(running),
  };
}
