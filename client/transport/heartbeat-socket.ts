import { PING, PONG, receiptFor, type ClientFrame, type ServerFrame } from '../../protocol/frames';
import { fromShorthand } from '../../protocol/shorthand';
import { retryDelayMs } from './backoff';
import { isPageHidden } from './page-events';

/** It can be short, because Cloudflare answers a heartbeat without waking the match. */
const HEARTBEAT_MS = 5000;

/**
 * How many heartbeats may go unanswered before the socket is replaced. The first frame holds a
 * whole match, so it is given longer.
 */
const MISSED_HEARTBEATS = { beforeFirstFrame: 4, later: 1 };

/** How long a socket has to answer a check. */
const CHECK_MS = 1500;

/** How long a socket has to open. */
const OPEN_MS = 8000;

/** A socket that is lost sooner after its sync, and has brought no move, counts as a failed try. */
const STABLE_MS = 30_000;

/**
 * A hidden page stops trying after this many failures in a row, which take about seven minutes. So
 * a player who waits in another tab outlasts a deploy, and a forgotten tab costs nothing.
 */
const MAX_HIDDEN_FAILURES = 20;

/** `WebSocket.OPEN`, where there may be no such global. */
const OPEN = 1;

export interface SocketSettings {
  /** The host's http(s) origin, or `host:port`, which means http, as it does for `SocketIO`. */
  server: string;
  /** The constructor to use where there is no global one, such as `ws` in Node 20. */
  WebSocket?: unknown;
  heartbeatMs?: number;
}

interface SocketListener<Frame> {
  onOpen(): void;
  onFrame(frame: Frame): void;
  /** A heartbeat has been sent. */
  onHeartbeat?(): void;
  /** The socket has closed, and is reconnecting. */
  onLost(): void;
}

const HOST_AND_PORT = /^([\w.-]+|\[[\da-f:]+\])(:\d+)?\/?$/i;

function parseServer(server: unknown): string {
  if (typeof server === 'string') {
    if (/^https?:\/\/./i.test(server)) return server;
    if (HOST_AND_PORT.test(server)) return `http://${server}`;
  }
  const found = JSON.stringify(server);
  throw new TypeError(`server must be an http(s) origin or host:port, not ${found}`);
}

/** A WebSocket that reconnects by itself, also when it goes silent without closing. */
export class HeartbeatSocket<Sent = ClientFrame, Received = ServerFrame> {
  readonly #WebSocket: typeof WebSocket;
  readonly #url: string;
  readonly #listener: SocketListener<Received>;
  readonly #heartbeat: ReturnType<typeof setInterval>;
  /** Absent between two tries. */
  #socket: WebSocket | undefined;
  #createdAt = 0;
  #heartbeatsLeft = 0;
  #hasReceivedFrame = false;
  #syncedAt = Infinity;
  #failures = 0;
  /** With a socket, the time that it has to open or to answer a check. Without, the next try. */
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(settings: SocketSettings, path: string, listener: SocketListener<Received>) {
    // Either mistake would otherwise look like a host that is down, and be retried for ever.
    const server = parseServer(settings.server);
    if (!settings.WebSocket && !('WebSocket' in globalThis)) {
      throw new TypeError('There is no global WebSocket: pass one, such as that of the ws package');
    }
    this.#WebSocket = (settings.WebSocket ?? WebSocket) as typeof WebSocket;
    this.#url = new URL(path, server).href.replace(/^http/, 'ws');
    this.#listener = listener;
    this.#timer = setTimeout(() => this.#connect(), 0);
    this.#heartbeat = setInterval(() => this.#beat(), settings.heartbeatMs ?? HEARTBEAT_MS);
  }

  /** Nothing is queued: a move from before an outage must not be played after it. */
  send(frame: Sent): void {
    this.#sendText(JSON.stringify(frame));
  }

  /** Finds out now, not at the next heartbeat or retry, whether there is a connection to be had. */
  check(): void {
    if (this.#socket && this.#socket.readyState > OPEN) this.#retry();
    this.#failures = 0;
    if (!this.#isOpen) {
      // One waking fires several events, which must not each start again.
      if (!this.#socket || performance.now() - this.#createdAt > CHECK_MS) this.#connect();
    } else if (this.#hasReceivedFrame && this.#timer === undefined) {
      this.#sendText(PING);
      this.#timer = setTimeout(() => this.#retry(), CHECK_MS);
    }
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#dropSocket();
  }

  get #isOpen(): boolean {
    return this.#socket?.readyState === OPEN;
  }

  #sendText(text: string): void {
    if (this.#isOpen) this.#socket?.send(text);
  }

  #beat(): void {
    if (!this.#isOpen) return;
    if (this.#heartbeatsLeft-- === 0) return this.#retry();
    this.#sendText(PING);
    this.#listener.onHeartbeat?.();
  }

  #clearTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #dropSocket(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#clearTimer();
    socket?.close(1000);
  }

  /** Gives the socket up, and sets the time of the next try. */
  #retry(): void {
    this.#dropSocket();
    if (performance.now() - this.#syncedAt > STABLE_MS) this.#failures = 0;
    const isPaused = ++this.#failures > MAX_HIDDEN_FAILURES && isPageHidden();
    if (!isPaused) this.#timer = setTimeout(() => this.#connect(), retryDelayMs(this.#failures));
    this.#listener.onLost();
  }

  #connect(): void {
    this.#dropSocket();
    this.#createdAt = performance.now();
    this.#syncedAt = Infinity;
    let socket: WebSocket;
    try {
      socket = this.#socket = new this.#WebSocket(this.#url);
    } catch {
      // A browser throws here if the page's policy forbids the address.
      return this.#retry();
    }
    this.#timer = setTimeout(() => this.#retry(), OPEN_MS);
    socket.addEventListener('open', () => socket === this.#socket && this.#handleOpen());
    socket.addEventListener(
      'message',
      ({ data }) => socket === this.#socket && this.#receive(data),
    );
    for (const type of ['close', 'error']) {
      socket.addEventListener(type, () => socket === this.#socket && this.#retry());
    }
  }

  #handleOpen(): void {
    this.#clearTimer();
    this.#heartbeatsLeft = MISSED_HEARTBEATS.beforeFirstFrame;
    this.#hasReceivedFrame = false;
    this.#listener.onOpen();
  }

  #receive(text: string): void {
    this.#clearTimer();
    // Cloudflare answers heartbeats even if the match never answers the hello, so a `pong` counts
    // only after a real frame.
    this.#hasReceivedFrame ||= text !== PONG;
    if (this.#hasReceivedFrame) this.#heartbeatsLeft = MISSED_HEARTBEATS.later;
    if (text === PONG) return;
    const frame: ServerFrame = JSON.parse(fromShorthand(text));
    if (frame.type === 'mark') return this.#sendText(receiptFor(frame.mark));
    if (frame.type === 'sync') this.#syncedAt = Math.min(this.#syncedAt, performance.now());
    if (frame.type === 'update' && frame.state !== undefined) this.#failures = 0;
    this.#listener.onFrame(frame as Received);
  }
}
