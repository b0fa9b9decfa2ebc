// The workbench's two servers: the author's, and one for other devices.
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import type { Hono } from 'hono';
import { WebSocketServer } from 'ws';
import { listAddresses } from '../serve/addresses';
import { errorCode, UsageError } from '../usage';

/** A socket carries a viewer's frames, which the host limits further. */
const MAX_MESSAGE_BYTES = 1_000_000;

type Routes = Pick<Hono, 'fetch'>;

interface Listening {
  port: number;
  close(): Promise<void>;
}

export async function listen(
  { fetch }: Routes,
  hostname: string,
  port: number,
): Promise<Listening> {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const options = { fetch, hostname, port, websocket: { server: sockets } };
  const server = serve({ ...options, overrideGlobalObjects: false }) as Server;
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/**
 * A second server, for other devices. It has only the viewers' routes, so no check stands between
 * the network and the secrets: they are not there. It listens only once the author has asked.
 */
export class Guests {
  /** Absent until guests are admitted. */
  origins: string[] | undefined;
  readonly #routes: Routes;
  readonly #host: string;
  readonly #port: number;
  #server: Promise<Listening> | undefined;

  constructor(routes: Routes, host: string, port: number) {
    this.#routes = routes;
    this.#host = host;
    this.#port = port;
  }

  async admit(): Promise<void> {
    try {
      const { port } = await (this.#server ??= listen(this.#routes, this.#host, this.#port));
      // A list of several starts with loopback, which is no use to a phone.
      const addresses = listAddresses(this.#host);
      const useful = addresses.length > 1 ? addresses.slice(1) : addresses;
      this.origins = useful.map((address) => `http://${address}:${port}`);
    } catch (error) {
      this.#server = undefined;
      const where = `${this.#host}, port ${this.#port}`;
      throw new UsageError(`Cannot listen for guests on ${where} (${errorCode(error)}).`);
    }
  }

  async close(): Promise<void> {
    await (await this.#server)?.close();
  }
}
