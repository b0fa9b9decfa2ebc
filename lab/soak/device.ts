import { randomUUID } from 'node:crypto';
import type { DeviceMatch, MatchSummary } from '../../protocol/device';
import type { SeatCredentials } from '../harness/test-server';
import { makeSubscription } from '../harness/visitor';
import type { Receiver } from './receiver';
import { fetchJson, retry } from './retry';

/** A browser with one seat and a push subscription. It asks only its own object, never the match. */
export class SoakDevice {
  readonly #url: string;
  readonly #receiver: Receiver;
  readonly #endpointPath = `/push/${randomUUID()}`;
  #cookie = '';

  constructor(server: string, receiver: Receiver) {
    this.#url = `${server}/api/device`;
    this.#receiver = receiver;
  }

  async link({ matchID, ...seat }: SeatCredentials): Promise<void> {
    const reply = await retry(() => fetch(`${this.#url}/push/key`, { method: 'POST' }));
    await reply.body?.cancel().catch(() => {});
    [this.#cookie] = reply.headers.get('Set-Cookie')!.split(';');
    await this.#ask('/push/subscribe', makeSubscription(this.#receiver.url + this.#endpointPath));
    await this.#ask(`/seats/${matchID}`, seat);
  }

  /** What its list of matches says of the seat. */
  async summary(): Promise<MatchSummary | undefined> {
    const { matches } = await this.#ask<{ matches: DeviceMatch[] }>('/matches');
    return matches.at(0)?.summary;
  }

  hasRungSince(time: number): boolean {
    return this.#receiver
      .deliveredTo(this.#endpointPath)
      .some(({ at, rings }) => rings && at >= time);
  }

  #ask<Reply>(path: string, body?: object): Promise<Reply> {
    const post = body && { method: 'POST', body: JSON.stringify(body) };
    return fetchJson(this.#url + path, { ...post, headers: { Cookie: this.#cookie } });
  }
}
