// One person's browser: the requests that the site's pages make for them.

import type { Game } from 'boardgame.io';
import { PUSH_PATH } from '../../protocol/push';
import type { SeatCredentials } from '../harness/test-server';
import { makeSubscription, Visitor, type VisitorSocket } from '../harness/visitor';

export class Player {
  readonly visitor: Visitor;
  seat: SeatCredentials | undefined;
  socket: VisitorSocket | undefined;
  readonly #withoutPages: boolean;
  #cookie = '';

  constructor(url: string, address: string, withoutPages = false) {
    this.#withoutPages = withoutPages;
    this.visitor = new Visitor(url, address);
  }

  /** One refresh of the home page's two lists. */
  async lookAtHome(): Promise<void> {
    await this.#request('/api/tables');
    await this.#request('/api/device/matches');
  }

  /** Loads the match's page, connects, and links the seat to this browser, as every visit does. */
  async openMatch(game: Game): Promise<void> {
    const { matchID, ...seat } = this.seat!;
    await this.#request(`/api/matches/${matchID}`);
    await this.#request(`/api/matches/${matchID}/record`);
    this.socket = await this.visitor.connect(game, this.seat!);
    // A browser without the cookie is first given one.
    if (!this.#cookie) await this.#request(`/api/device/seats/${matchID}`, seat);
    await this.#request(`/api/device/seats/${matchID}`, seat);
  }

  async closeMatch(): Promise<void> {
    await this.socket?.close();
    this.socket = undefined;
  }

  async subscribe(endpoint: string): Promise<void> {
    await this.#request(`${PUSH_PATH}/key`, {});
    await this.#request(`${PUSH_PATH}/subscribe`, makeSubscription(endpoint));
  }

  async #request(path: string, body?: object): Promise<void> {
    if (this.#withoutPages) return;
    const { cookie } = await this.visitor.request(path, body, this.#cookie);
    this.#cookie = cookie || this.#cookie;
  }
}
