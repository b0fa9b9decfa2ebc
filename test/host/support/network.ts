import { env } from 'cloudflare:workers';

export const SERVER = 'https://host.example';

let visitors = 0;

/** Requests go straight to the Worker under test, each from a new address unless it names one. */
export function request(url: string, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  if (!headers.has('CF-Connecting-IP')) headers.set('CF-Connecting-IP', `visitor-${visitors++}`);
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

/** One client's way to the host: real sockets, which a test can cut or stall. */
export class Cable {
  state: 'up' | 'down' | 'stalled' = 'up';
  urls: string[] = [];
  received: string[] = [];
  #current: WebSocket | undefined;
  #drop = () => {};
  #echoes: (() => void)[] = [];

  /** Settles once the host has handled all that was sent, and its answers have arrived. */
  flush(): Promise<void> {
    // The refusal of an empty message is the echo. It is kept from the client.
    this.#current!.send('');
    return new Promise((resolve) => this.#echoes.push(resolve));
  }

  cut() {
    this.state = 'down';
    this.#current?.close(1000);
    this.#drop();
  }

  /** The constructor to hand to the transport. */
  readonly WebSocket = ((cable) =>
    class extends EventTarget {
      readyState = 0;
      #socket: WebSocket | undefined;

      constructor(url: string) {
        super();
        cable.urls.push(url);
        cable.#drop = () => this.#closed();
        const opening = cable.state === 'down' ? Promise.reject(new Error('down')) : upgrade(url);
        opening.then((socket) => this.#opened(socket)).catch(() => this.#closed());
      }

      #opened(socket: WebSocket) {
        socket.accept();
        if (this.readyState !== 0) return socket.close(1000);
        cable.#current = this.#socket = socket;
        socket.addEventListener('message', ({ data }) => {
          if (cable.state !== 'up') return;
          if (String(data).includes('not valid JSON')) return cable.#echoes.shift()?.();
          cable.received.push(data as string);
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
        if (cable.state === 'up') this.#socket?.send(text);
      }

      close() {
        this.readyState = 3;
        if (this.#socket?.readyState === 1) this.#socket.close(1000);
      }
    })(this);
}
