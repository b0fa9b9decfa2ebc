import { connect, createServer, type Socket } from 'node:net';
import { pick, type Random } from '../../games/random';
import { listen } from '../../cli/serve/addresses';
import { LOOPBACK } from '../../cli/serve/options';

interface ProxiedSocket {
  client: Socket;
  server: Socket;
}

/** A TCP proxy on loopback that can cut and stall sockets. Its address outlasts server restarts. */
export class FaultyNetwork {
  /** Where the server listens at present, if it is up. */
  serverPort: number | undefined;
  /** Only those that carry a WebSocket. */
  readonly #sockets = new Set<ProxiedSocket>();
  readonly #listener = createServer({ noDelay: true }, (client) => this.#forward(client));

  async listen(): Promise<string> {
    return `http://${LOOPBACK}:${await listen(this.#listener)}`;
  }

  close(): void {
    this.#listener.close();
    for (const proxied of this.#sockets) cut(proxied);
  }

  /** Cuts a socket without a closing handshake. Tells whether there was one. */
  drop(random: Random): boolean {
    const proxied = this.#pick(random);
    if (proxied) cut(proxied);
    return proxied !== undefined;
  }

  /**
   * Holds up one direction of a socket, or both, and then lets through what waited. By then the
   * client may have given up and moved again on a new socket.
   */
  stall(random: Random, ms: number): boolean {
    const proxied = this.#pick(random);
    if (!proxied) return false;
    const { client, server } = proxied;
    const held = pick([[client], [server], [client, server]], random);
    for (const socket of held) socket.pause();
    setTimeout(() => held.forEach((socket) => socket.resume()), ms).unref();
    return true;
  }

  #pick(random: Random): ProxiedSocket | undefined {
    return pick([...this.#sockets], random);
  }

  #forward(client: Socket): void {
    if (this.serverPort === undefined) return void client.destroy();
    const server = connect({ host: LOOPBACK, port: this.serverPort, noDelay: true });
    const proxied = { client, server };
    server.once('data', (reply) => {
      if (reply.toString('latin1').startsWith('HTTP/1.1 101')) this.#sockets.add(proxied);
    });
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      // Not `pipe`, which would resume a stalled socket by itself.
      from.on('data', (bytes) => to.write(bytes));
      from.on('error', () => {});
      from.on('close', () => {
        this.#sockets.delete(proxied);
        to.destroySoon();
      });
    }
  }
}

function cut({ client, server }: ProxiedSocket): void {
  client.destroy();
  server.destroy();
}
