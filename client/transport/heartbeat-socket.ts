import ReconnectingWebSocket from 'partysocket/ws';
import { PING, PONG, type ClientFrame, type ServerFrame } from '../../protocol/frames';

/** It can be short, because Cloudflare answers a heartbeat without waking the match. */
const HEARTBEAT_MS = 5000;

/**
 * How many heartbeats may go unanswered before the socket is replaced. The first frame holds a
 * whole match, so it is given longer.
 */
const MISSED_HEARTBEATS = { beforeFirstFrame: 4, later: 1 };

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
  readonly #socket: ReconnectingWebSocket;
  readonly #heartbeat: ReturnType<typeof setInterval>;
  #heartbeatsLeft = 0;
  #hasReceivedFrame = false;

  constructor(settings: SocketSettings, path: string, listener: SocketListener) {
    const { server } = settings;
    // Either mistake would otherwise look like a host that is down, and be retried for ever.
    if (!/^https?:\/\/./i.test(server)) {
      throw new TypeError(`server must be an http(s) origin, not ${JSON.stringify(server)}`);
    }
    if (!settings.WebSocket && !('WebSocket' in globalThis)) {
      throw new TypeError('There is no global WebSocket: pass one, such as that of the ws package');
    }

    const url = new URL(path, server).href.replace(/^http/, 'ws');
    const socket = new ReconnectingWebSocket(url, null, {
      WebSocket: settings.WebSocket,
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
      listener.onOpen();
    });
    socket.addEventListener('message', ({ data }) => {
      // Cloudflare answers heartbeats even if the match never answers the hello, so a `pong` counts
      // only after a real frame.
      this.#hasReceivedFrame ||= data !== PONG;
      if (this.#hasReceivedFrame) this.#heartbeatsLeft = MISSED_HEARTBEATS.later;
      if (data !== PONG) listener.onFrame(JSON.parse(data));
    });
    socket.addEventListener('close', () => {
      if (socket.shouldReconnect) listener.onLost();
    });
    this.#socket = socket;

    this.#heartbeat = setInterval(() => {
      if (socket.readyState !== socket.OPEN) return;
      if (this.#heartbeatsLeft-- === 0) return socket.reconnect();
      socket.send(PING);
      listener.onHeartbeat();
    }, settings.heartbeatMs ?? HEARTBEAT_MS);
  }

  send(frame: ClientFrame): void {
    this.#socket.send(JSON.stringify(frame));
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#socket.close();
  }
}
