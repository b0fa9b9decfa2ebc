import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** The built site as it changes over time: each release renames its files and drops the last's. */
export class Deployment {
  release = 1;
  outage?: 'failing' | 'silent';
  #server = createServer((request, response) => {
    this.#answer(request, response).catch(() => response.destroy());
  });

  private constructor(readonly origin: string) {}

  static async of(origin: string) {
    const deployment = new Deployment(origin);
    await once(deployment.#server.listen(0, '127.0.0.1'), 'listening');
    return deployment;
  }

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  get #assets() {
    return `assets/release-${this.release}/`;
  }

  /** A build gives hashed files new names, and the others new revisions in the service worker. */
  #rebuilt(text: string) {
    return text
      .replaceAll(/(?<=["'`]\/?)assets\//g, this.#assets)
      .replaceAll('"revision":"', `"revision":"${this.release}`);
  }

  async #answer(request: IncomingMessage, response: ServerResponse) {
    if (this.outage === 'silent') return;
    if (this.outage === 'failing') return void response.writeHead(502).end();
    const file = await fetch(this.origin + request.url!.replace(this.#assets, 'assets/'));
    const type = file.headers.get('Content-Type') ?? '';
    const body = /html|javascript/.test(type)
      ? this.#rebuilt(await file.text())
      : Buffer.from(await file.arrayBuffer());
    response.writeHead(file.status, { 'Content-Type': type }).end(body);
  }

  async [Symbol.asyncDispose]() {
    this.#server.closeAllConnections();
    await once(this.#server.close(), 'close');
  }
}
