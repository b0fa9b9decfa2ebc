import { listAddresses } from '../serve/addresses';
import { errorCode, UsageError } from '../usage';
import { listen, type Listening, type Routes } from './http';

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
