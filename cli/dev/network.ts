// The viewers' sockets, on their way to the host: this is where lag is added and a connection dropped.
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import type { ViewerID } from '../../protocol/workbench';

export class Network {
  /** Added to a round trip, half in each direction. */
  lagMs = 0;
  readonly #dropped = new Set<ViewerID>();
  readonly #sockets = new Map<WebSocket, ViewerID>();
  readonly #onConnect: () => void;

  constructor(onConnect: () => void) {
    this.#onConnect = onConnect;
  }

  get hasViewers(): boolean {
    return this.#sockets.size > 0;
  }

  isDropped(viewer: ViewerID): boolean {
    return this.#dropped.has(viewer);
  }

  /** A dropped viewer's sockets are cut, with what was on its way, and new ones are too. */
  setDropped(viewer: ViewerID, dropped: boolean): void {
    if (!dropped) return void this.#dropped.delete(viewer);
    this.#dropped.add(viewer);
    for (const [socket, owner] of this.#sockets) if (owner === viewer) socket.terminate();
  }

  disconnectAll(): void {
    for (const socket of this.#sockets.keys()) socket.terminate();
  }

  /** Joins a viewer's socket to a new one to the host. Nothing of its request is passed on. */
  relay(page: WebSocket, viewer: ViewerID, hostUrl: string): void {
    if (this.isDropped(viewer)) return page.terminate();
    const host = new WebSocket(hostUrl);
    host.on('error', () => host.terminate());
    this.#sockets.set(page, viewer);
    this.#onConnect();

    page.pause();
    host.on('open', () => page.resume());
    const toHost = this.#delayed();
    const toPage = this.#delayed();
    page.on('message', (data, binary) => toHost(() => host.send(data, { binary })));
    host.on('message', (data, binary) => toPage(() => page.send(data, { binary })));
    host.on('close', () => {
      page.resume();
      toPage(() => page.close());
    });
    page.on('close', () => {
      this.#sockets.delete(page);
      host.close();
    });
  }

  /** Runs tasks late and in order, even if the lag is lowered between two of them. */
  #delayed(): (task: () => void) => void {
    let queue: Promise<unknown> = Promise.resolve();
    return (task) => {
      const due = this.lagMs > 0 && sleep(this.lagMs / 2);
      // Sending fails only on a socket that has gone, and then the message is meant to be lost.
      queue = Promise.all([queue, due])
        .then(task)
        .catch(() => {});
    };
  }
}
