// One person's browser, with its cookie: the requests that the site's pages make for them.

import { createECDH, randomBytes } from 'node:crypto';
import type { Game } from 'boardgame.io';
import { CLUBS_PATH } from '../../protocol/club/club';
import type { DeviceMatch } from '../../protocol/device';
import { PUSH_PATH } from '../../protocol/push';
import type { SeatCredentials } from './test-server';
import { bearer, type Visitor, type VisitorSocket } from './visitor';

export class SitePlayer {
  seat: SeatCredentials | undefined;
  socket: VisitorSocket | undefined;
  #cookie = '';

  /** `withoutPages` is somebody with a client of their own, who only connects. */
  constructor(
    readonly visitor: Visitor,
    readonly withoutPages = false,
  ) {}

  /** One refresh of the home page's two lists. */
  async lookAtHome(): Promise<void> {
    if (this.withoutPages) return;
    await this.#request('/api/tables');
    await this.listMatches();
  }

  /** Asks only the browser's own object, and wakes no match. */
  async listMatches(): Promise<DeviceMatch[]> {
    return JSON.parse(await this.#request('/api/device/matches')).matches;
  }

  /**
   * Loads the match, connects, and links the seat to this browser, as every visit does. A visit from
   * outside the site, by an invitation or a notification, gets the match in a rendered page.
   */
  async openMatch(game: Game, { fromOutside = false } = {}): Promise<void> {
    const seat = this.seat!;
    const table = `/api/matches/${seat.matchID}`;
    if (!this.withoutPages) {
      const page = await this.#request(fromOutside ? `/m/${seat.matchID}` : table);
      // A page names the record if that is too long to be in it.
      if (!fromOutside || page.includes(`${table}/record`)) await this.#request(`${table}/record`);
    }
    this.socket = await this.visitor.connect(game, seat);
    if (!this.withoutPages && seat.playerID) await this.link(seat);
  }

  async closeMatch(): Promise<void> {
    await this.socket?.close();
    this.socket = undefined;
  }

  link({ matchID, ...seat }: SeatCredentials): Promise<void> {
    return this.#link(`/api/device/seats/${matchID}`, seat);
  }

  /** Opens the club's link, becomes a member, links that to this browser, and gives the socket. */
  async joinClub(clubID: string, name: string): Promise<VisitorSocket> {
    await this.#request(`/c/${clubID}`);
    const { key } = await this.visitor.addToClubs(`/${clubID}/members`, { name });
    await this.#link(`${CLUBS_PATH}/${clubID}/device`, {}, bearer(key));
    return this.visitor.connectToClub(clubID, key);
  }

  async subscribe(endpoint: string): Promise<void> {
    const keys = {
      p256dh: createECDH('prime256v1').generateKeys('base64url'),
      auth: randomBytes(16).toString('base64url'),
    };
    await this.#request(`${PUSH_PATH}/key`, {});
    await this.#request(`${PUSH_PATH}/subscribe`, { endpoint, keys, language: 'en' });
  }

  async #link(path: string, body: object, headers = {}): Promise<void> {
    // A browser without the cookie is first given one.
    if (!this.#cookie) await this.#request(path, body, headers);
    await this.#request(path, body, headers);
  }

  async #request(path: string, body?: object, headers = {}): Promise<string> {
    const { text, cookie } = await this.visitor.request(path, body, this.#cookie, headers);
    this.#cookie = cookie || this.#cookie;
    return text;
  }
}
