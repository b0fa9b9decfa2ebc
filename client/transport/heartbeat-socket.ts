import ReconnectingWebSocket from 'partysocket/ws';
import { PING, PONG, type ClientFrame, type ServerFrame } from '../../protocol/frames';

/** It can be short, because Cloudflare answers a heartbeat without waking the match. */
const HEARTBEAT_MS = 5000;

/**
 * How many heartbeats may go unanswered before the socket is replaced. The first frame holds a
 * whole match, so it is given longer.
 */
const MISSED_HEARTBEATS = { beforeFirstFrame: 4, later: 1 };

/** How long a socket has to answer a check. */
const CHECK_MS = 1500;

export interface SocketSettings {
  /** The host's http(s) origin. */
  server: string;
  /** The constructor to use where there is no global one, such as `ws` in Node 20. */
  WebSocket?: unknown;
  heartbeatMs?: number;
}

interface SocketListener {
  onOpen(): void;
  onFrame(frame: ServerFrame): void;
  /** A heartbeat has been sent. */
  onHeartbeat(): void;
  /** The socket has closed, and is reconnecting. */
  onLost(): void;
}

/** A WebSocket that reconnects by itself, also when it goes silent without closing. */
export class HeartbeatSocket {
  readonly #settings: SocketSettings;
  readonly #url: string;
  readonly #listener: SocketListener;
  readonly #heartbeat: ReturnType<typeof setInterval>;
  #socket: ReconnectingWebSocket;
  #createdAt = 0;
  #heartbeatsLeft = 0;
  #hasReceivedFrame = false;
  /** Runs while `check` waits for an answer. */
  #checkTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(settings: SocketSettings, path: string, listener: SocketListener) {
    const { server } = settings;
    // Either mistake would otherwise look like a host that is down, and be retried for ever.
    if (!/^https?:\/\/./i.test(server)) {
      throw new TypeError(`server must be an http(s) origin, not ${JSON.stringify(server)}`);
    }
    if (!settings.WebSocket && !('WebSocket' in globalThis)) {
      throw new TypeError('There is no global WebSocket: pass one, such as that of the ws package');
    }
    this.#settings = settings;
    this.#url = new URL(path, server).href.replace(/^http/, 'ws');
    this.#listener = listener;
    this.#socket = this.#connect();
    this.#heartbeat = setInterval(() => this.#beat(), settings.heartbeatMs ?? HEARTBEAT_MS);
  }

  send(frame: ClientFrame): void {
    this.#socket.send(JSON.stringify(frame));
  }

  /** Finds out now, not at the next heartbeat or retry, whether there is a connection to be had. */
  check(): void {
    if (!this.#isOpen) {
      // One waking fires several events, which must not each start again.
      if (performance.now() - this.#createdAt > CHECK_MS) this.#replace();
    } else if (this.#hasReceivedFrame && this.#checkTimer === undefined) {
      this.#socket.send(PING);
      this.#checkTimer = setTimeout(() => this.#replace(), CHECK_MS);
    }
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#endCheck();
    this.#socket.close();
  }

  get #isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  #beat(): void {
    if (!this.#isOpen) return;
    if (this.#heartbeatsLeft-- === 0) return this.#replace();
    this.#socket.send(PING);
    this.#listener.onHeartbeat();
  }

  #endCheck(): void {
    clearTimeout(this.#checkTimer);
    this.#checkTimer = undefined;
  }

  /** Not the library's `reconnect`, which does nothing while it waits between two tries. */
  #replace(): void {
    const wasOpen = this.#isOpen;
    this.#endCheck();
    this.#socket.close();
    this.#socket = this.#connect();
    if (wasOpen) this.#listener.onLost();
  }

  #connect(): ReconnectingWebSocket {
    this.#createdAt = performance.now();
    const socket = new ReconnectingWebSocket(this.#url, null, {
      WebSocket: this.#settings.WebSocket,
      // A move from before an outage must not be played after it.
      maxEnqueuedMessages: 0,
      // A deploy drops every socket. A random delay keeps them from all returning at once.
      minReconnectionDelay: 200 + Math.random() * 300,
      maxReconnectionDelay: 4000,
      connectionTimeout: 8000,
    });
    socket.addEventListener('open', () => {
      this.#heartbeatsLeft = MISSED_HEARTBEATS.beforeFirstFrame;
      this.#hasReceivedFrame = false;
      this.#listener.onOpen();
    });
    socket.addEventListener('message', ({ data }) => {
      if (!socket.shouldReconnect) return;
      this.#endCheck();
      // Cloudflare answers heartbeats even if the match never answers the hello, so a `pong` counts
      // only after a real frame.
      this.#hasReceivedFrame ||= data !== PONG;
      if (this.#hasReceivedFrame) this.#heartbeatsLeft = MISSED_HEARTBEATS.later;
      if (data !== PONG) this.#listener.onFrame(JSON.parse(data));
    });
    socket.addEventListener('close', () => {
      if (!socket.shouldReconnect) return;
      this.#endCheck();
      this.#listener.onLost();
    });
    return socket;
  }
}
