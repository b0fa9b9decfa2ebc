// Engine.IO's pings, which the server sends and the client answers in order. They tell whether the
// client is still there, and how far it has read.

import type { Gateway } from './gateway';

export const PING_INTERVAL_MS = 25_000;

/** How much longer than that a client waits for a ping, before it connects again. */
export const PING_TIMEOUT_MS = 20_000;

const MOST_PINGS_PER_CHECK = 4;

/** A client with more pings than this unanswered is not reading. */
const MOST_UNANSWERED = 64;

export class Pings {
  readonly #gateway: Gateway;
  readonly #timer = setInterval(() => this.#beat(), PING_INTERVAL_MS);
  /** What to do at each pong that is due, oldest first. */
  readonly #awaited: (() => void)[];
  #awaitsBeat = false;

  /** `unanswered` pings were sent before the client changed its transport. */
  constructor(gateway: Gateway, unanswered = 0) {
    this.#gateway = gateway;
    this.#awaited = Array.from({ length: unanswered }, () => () => {});
  }

  get unanswered(): number {
    return this.#awaited.length;
  }

  /**
   * Calls `onRead` once the client has read all that was sent so far. A pong repeats nothing of its
   * ping, so it is their number that a client which does not read cannot know.
   */
  checkRead(onRead: () => void = () => {}): void {
    const extra = Math.floor(Math.random() * MOST_PINGS_PER_CHECK);
    for (let count = 0; count < extra; count++) this.#ping(() => {});
    this.#ping(onRead);
  }

  /** A pong for a ping that was never sent closes the connection. */
  receivePong(): void {
    const onPong = this.#awaited.shift();
    if (onPong) onPong();
    else this.#gateway.close();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #beat(): void {
    if (this.#awaitsBeat) return this.#gateway.close();
    this.#awaitsBeat = true;
    this.#ping(() => {
      this.#awaitsBeat = false;
      this.#gateway.passOnHeartbeat();
    });
  }

  #ping(onPong: () => void): void {
    if (this.#awaited.push(onPong) > MOST_UNANSWERED) this.#gateway.close();
    else this.#gateway.send({ type: 'ping' });
  }
}
