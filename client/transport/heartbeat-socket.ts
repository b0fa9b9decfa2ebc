import ReconnectingWebSocket from 'partysocket/ws';
import { PING, PONG, type ClientFrame, type ServerFrame } from '../../protocol/frames';

/** Short, since the host's answer costs nothing. */
const HEARTBEAT_MS = 5000;

/** How many beats may pass in silence. The first frame holds a whole match, and may take longer. */
const PATIENCE = { first: 4, later: 1 };

export interface HeartbeatSocketOptions {
  /** The host's http(s) origin. */
  server: string;
  path: string;
  /** The constructor to use where there is no global one, such as `ws` in Node 20. */
  WebSocket?: unknown;
  heartbeatMs?: number;
  onOpen(): void;
  onFrame(frame: ServerFrame): void;
  onBeat(): void;
  onLost(): void;
}

/** A socket that comes back by itself, also when it went silent without closing. */
export class HeartbeatSocket {
  readonly #socket: ReconnectingWebSocket;
  readonly #heartbeat: ReturnType<typeof setInterval>;
  #beatsLeft = 0;
  #answered = false;

  constructor(options: HeartbeatSocketOptions) {
    const { server, path } = options;
    // Either mistake would otherwise look like a host that is down, and be retried for ever.
    if (!/^https?:\/\/./i.test(server)) {
      throw new TypeError(`server must be an http(s) origin, not ${JSON.stringify(server)}`);
    }
    if (!options.WebSocket && !('WebSocket' in globalThis)) {
      throw new TypeError('There is no global WebSocket: pass one, such as that of the ws package');
    }

    const url = new URL(path, server).href.replace(/^http/, 'ws');
    const socket = new ReconnectingWebSocket(url, null, {
      WebSocket: options.WebSocket,
      // A move from before an outage must not be played after it.
      maxEnqueuedMessages: 0,
      // A deploy drops everybody at once; the spread keeps them from returning in step.
      minReconnectionDelay: 200 + Math.random() * 300,
      maxReconnectionDelay: 4000,
      connectionTimeout: 8000,
    });
    socket.addEventListener('open', () => {
      this.#beatsLeft = PATIENCE.first;
      this.#answered = false;
      options.onOpen();
    });
    socket.addEventListener('message', ({ data }) => {
      // The runtime answers heartbeats by itself, even on a socket that the match never greeted.
      this.#answered ||= data !== PONG;
      if (this.#answered) this.#beatsLeft = PATIENCE.later;
      if (data !== PONG) options.onFrame(JSON.parse(data));
    });
    socket.addEventListener('close', () => {
      if (socket.shouldReconnect) options.onLost();
    });
    this.#socket = socket;

    this.#heartbeat = setInterval(() => {
      if (socket.readyState !== socket.OPEN) return;
      if (this.#beatsLeft-- === 0) return socket.reconnect();
      socket.send(PING);
      options.onBeat();
    }, options.heartbeatMs ?? HEARTBEAT_MS);
  }

  send(frame: ClientFrame): void {
    this.#socket.send(JSON.stringify(frame));
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#socket.close();
  }
}
