// How tests reach the host: requests and sockets over a service binding.

import { env } from 'cloudflare:workers';
import { fromShorthand } from '../../../protocol/shorthand';

export const SERVER = 'https://host.example';

let addresses = 0;

/** Sends a request to the Worker under test. Each comes from a new address, unless it names one. */
export function request(url: string, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  if (!headers.has('CF-Connecting-IP')) headers.set('CF-Connecting-IP', `visitor-${addresses++}`);
  return env.HOST.fetch(new URL(url, SERVER), { ...init, headers });
}

export function post(path: string, body: unknown, headers = {}): Promise<Response> {
  return request(path, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

export async function upgrade(url: string, headers = {}): Promise<WebSocket> {
  const response = await request(url.replace(/^ws/, 'http'), {
    headers: { Upgrade: 'websocket', ...headers },
  });
  return response.webSocket!;
}

/**
 * A client's socket to the host, across its reconnections. It is real, and can be cut or stalled.
 */
export class TestSocket {
  state: 'up' | 'down' | 'stalled' = 'up';
  urls: string[] = [];
  sent: string[] = [];
  received: string[] = [];
  #current: WebSocket | undefined;
  #drop = () => {};
  #flushes: (() => void)[] = [];

  /** Resolves once the host has handled all that was sent, and its answers have arrived. */
  flush(): Promise<void> {
    // The host answers in order, so its refusal of this comes last. The client is not shown it.
    this.#current!.send('');
    return new Promise((resolve) => this.#flushes.push(resolve));
  }

  /** Sends a frame behind the transport's back. */
  send(frame: object) {
    this.#current!.send(JSON.stringify(frame));
  }

  cut() {
    this.state = 'down';
    this.#current?.close(1000);
    this.#drop();
  }

  /** The constructor to hand to the transport. */
  readonly WebSocket = ((owner) =>
    class extends EventTarget {
      readyState = 0;
      #socket: WebSocket | undefined;

      constructor(url: string) {
        super();
        owner.urls.push(url);
        owner.#drop = () => this.#closed();
        const opening = owner.state === 'down' ? Promise.reject(new Error('down')) : upgrade(url);
        opening.then((socket) => this.#opened(socket)).catch(() => this.#closed());
      }

      #opened(socket: WebSocket) {
        socket.accept();
        if (this.readyState !== 0) return socket.close(1000);
        owner.#current = this.#socket = socket;
        socket.addEventListener('message', ({ data }) => {
          if (owner.state !== 'up') return;
          if (String(data).includes('not valid JSON')) return owner.#flushes.shift()?.();
          owner.received.push(fromShorthand(data as string));
          this.dispatchEvent(new MessageEvent('message', { data }));
        });
        socket.addEventListener('close', () => this.#closed());
        socket.addEventListener('error', () => this.#closed());
        this.readyState = 1;
        this.dispatchEvent(new Event('open'));
      }

      #closed() {
        if (this.readyState === 3) return;
        this.readyState = 3;
        this.dispatchEvent(new CloseEvent('close', { code: 1006 }));
      }

      send(text: string) {
        owner.sent.push(text);
        if (owner.state === 'up') this.#socket?.send(text);
      }

      close() {
        this.readyState = 3;
        if (this.#socket?.readyState === 1) this.#socket.close(1000);
      }
    })(this);
}
