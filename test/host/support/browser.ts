// A browser as the routes under /api/device see it: requests that carry its cookie.

import { env } from 'cloudflare:workers';
import type { DeviceMatch } from '../../../protocol/device';
import { deriveKeys } from '../../../worker/site/device/cookie';
import { request } from './network';
import type { TestSeat } from './people';

export class TestBrowser {
  cookie = '';

  /** A browser that has linked these seats. */
  static async holding(...seats: TestSeat[]) {
    const browser = new TestBrowser();
    for (const seat of seats) await browser.link(seat);
    return browser;
  }

  async request(path: string, body?: unknown, headers = {}) {
    const response = await request(`/api/device${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { Cookie: this.cookie, ...headers },
      body: typeof body === 'object' ? JSON.stringify(body) : (body as string | undefined),
    });
    this.cookie = response.headers.get('Set-Cookie')?.split(';')[0] ?? this.cookie;
    return response;
  }

  async link({ matchID, playerID, credentials }: TestSeat) {
    const ask = () => this.request(`/seats/${matchID}`, { playerID, credentials });
    if (!this.cookie) await ask();
    return ask();
  }

  async recover({ matchID }: Pick<TestSeat, 'matchID'>) {
    return (await (await this.request(`/seats/${matchID}`)).json()).seat;
  }

  async matches(): Promise<DeviceMatch[]> {
    return (await (await this.request('/matches')).json()).matches;
  }

  async summaries() {
    return (await this.matches()).map(({ summary }) => summary);
  }

  /** The browser's Durable Object, with the extra methods of worker.ts. */
  async object() {
    const { deviceID } = await deriveKeys(this.cookie.split('=')[1]);
    return env.DEVICES.getByName(deviceID);
  }
}
