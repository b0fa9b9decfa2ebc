import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../../cli/serve/addresses';
import { LOOPBACK } from '../../cli/serve/options';

/** How long a request is on its way. The first to each path is slow, so that kills often cut it off. */
const TRAVEL_MS = { first: 1000, later: 20 };

export interface Delivery {
  at: number;
  /** A push with high urgency is one that rings. */
  rings: boolean;
  body: string;
}

/**
 * Stands in, on loopback, for the push service and for the service that the hook posts results to.
 * A request whose sender dies while it is on its way does not arrive.
 */
export class Receiver {
  url = '';
  /** How many requests a kill has cut off. */
  cutOff = 0;
  readonly #deliveries = new Map<string, Delivery[]>();
  readonly #server = createServer((request, response) => {
    this.#receive(request, response).catch(() => this.cutOff++);
  });

  async listen(): Promise<void> {
    // workerd would report a failure if an idle connection closed just as it was used.
    this.#server.keepAliveTimeout = 0;
    this.url = `http://${LOOPBACK}:${await listen(this.#server)}`;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  deliveredTo(path: string): Delivery[] {
    return this.#deliveries.get(path) ?? [];
  }

  async #receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = '', headers, socket } = request;
    const delivery = {
      at: Date.now(),
      rings: headers.urgency === 'high',
      body: await text(request),
    };
    const isFirst = !this.#deliveries.has(path);
    if (isFirst) this.#deliveries.set(path, []);
    await sleep(isFirst ? TRAVEL_MS.first : TRAVEL_MS.later);
    if (!socket.writable) throw new Error('The sender has gone');
    this.#deliveries.set(path, [...this.deliveredTo(path), delivery]);
    response.writeHead(201).end();
  }
}
