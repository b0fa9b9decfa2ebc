import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { LobbyClient, LobbyClientError } from 'boardgame.io/client';
import { IDEMPOTENCY_HEADER } from '../../protocol/refusals';
import type { Table, TableOptions } from '../../protocol/table';
import type { SeatCredentials } from '../harness/test-server';
import { fetchJson, retry } from './outages';

export type CreateOptions = TableOptions & { numPlayers: number; unlisted: boolean };

/**
 * Makes one match and fills its seats through outages. Each create and join has an idempotency key,
 * and is sent until it is answered, then once more, and again at the audit.
 */
export class Seating {
  readonly faults: string[] = [];
  /** Who should be in each seat. A bot's name is the host's choice, and is left out. */
  readonly names: (string | undefined)[];
  /** How many requests were sent again because an outage took them, or their replies. */
  resent = 0;
  matchID = '';
  readonly #url: string;
  readonly #lobby: LobbyClient;
  readonly #gameName: string;
  readonly #options: CreateOptions;
  readonly #repeats: (() => Promise<void>)[] = [];

  constructor(url: string, gameName: string, options: CreateOptions) {
    this.#url = url;
    this.#lobby = new LobbyClient({ server: url });
    this.#gameName = gameName;
    this.#options = options;
    this.names = Array.from({ length: options.numPlayers });
  }

  /** The first free seat, or -1. */
  get freeSeat(): number {
    return this.names.findIndex((name, seat) => !name && !this.#options.bots?.[seat]);
  }

  async create(): Promise<void> {
    const { matchID } = await this.#send('the create', (init) =>
      this.#lobby.createMatch(this.#gameName, { ...this.#options }, init),
    );
    this.matchID = matchID;
  }

  /** Asks for no seat in particular, so that a join which counted twice would take two. */
  async join(playerName: string): Promise<Required<SeatCredentials>> {
    const { matchID, freeSeat } = this;
    const { playerID, playerCredentials } = await this.#send(`the join of ${playerName}`, (init) =>
      this.#lobby.joinMatch(this.#gameName, matchID, { playerName }, init),
    );
    if (playerID !== `${freeSeat}`) {
      this.faults.push(`${playerName} got seat ${playerID}, not ${freeSeat}`);
    }
    this.names[Number(playerID)] = playerName;
    return { matchID, playerID, credentials: playerCredentials };
  }

  async leave({ matchID, playerID, credentials }: Required<SeatCredentials>): Promise<void> {
    await retry(async (isRepeat) => {
      try {
        await this.#lobby.leaveMatch(this.#gameName, matchID, { playerID, credentials });
      } catch (error) {
        // If only the reply was lost, the credentials have no seat any more.
        if (!(isRepeat && error instanceof LobbyClientError)) throw error;
      }
    });
    this.names[Number(playerID)] = undefined;
  }

  /** Sends every request again, and notes a fault unless the seats are still as they should be. */
  async audit(): Promise<void> {
    for (const repeat of this.#repeats) await repeat();
    const { seats } = await fetchJson<Table>(`${this.#url}/api/matches/${this.matchID}`);
    const names = seats.map(({ name, bot }) => (bot ? undefined : name));
    if (!isDeepStrictEqual(names, this.names)) {
      this.faults.push(`the seats hold ${names.join()}, not ${this.names.join()}`);
    }
  }

  async #send<Reply>(what: string, request: (init: RequestInit) => Promise<Reply>): Promise<Reply> {
    const headers = { [IDEMPOTENCY_HEADER]: randomUUID() };
    const send = (): Promise<Reply> =>
      retry(async (isRepeat) => {
        const reply = await request({ headers });
        if (isRepeat) this.resent++;
        return reply;
      });
    const reply = await send();
    const repeat = async (): Promise<void> => {
      const again = await send().catch((error: unknown) => error);
      if (!isDeepStrictEqual(again, reply)) this.faults.push(`${what} got another reply later`);
    };
    this.#repeats.push(repeat);
    await repeat();
    return reply;
  }
}
