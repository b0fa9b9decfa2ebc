// The players who share the host with the rude visitor. Any refusal to them is a fault.

import { Ringo } from '../../../games';
import { makeMove, Visitor, type VisitorSocket } from '../../harness/visitor';

const CLUB_ADDRESS = '198.51.100.1';
const CLUB_TABLES = 15;
const OTHER_TABLES = 2;

/** A table is left for a new one after this many turns. */
const TURNS_PER_MATCH = 5;

/** Two people who look at the open tables, chat and move, and now and then start a new match. */
class PoliteTable {
  matchID = '';
  readonly #players: Visitor[];
  #sockets: VisitorSocket[] = [];
  #turns = 0;

  constructor(players: Visitor[]) {
    this.#players = players;
  }

  async takeTurn(): Promise<void> {
    if (this.#turns++ % TURNS_PER_MATCH === 0) await this.#startMatch();
    await this.#players[0].request('/api/tables');
    await this.#sockets[0].chat('Your move');
    await makeMove(Ringo, this.#sockets);
  }

  async #startMatch(): Promise<void> {
    for (const socket of this.#sockets) await socket.close();
    const [maker, guest] = this.#players;
    const seat = await maker.create(Ringo);
    this.matchID = seat.matchID;
    const waiting = await maker.connect(Ringo, seat);
    await this.#findTable(guest);
    this.#sockets = [waiting, await guest.connect(Ringo, await guest.join(Ringo, seat.matchID))];
  }

  /** The directory hears of a table a moment after its maker connects. */
  async #findTable(guest: Visitor): Promise<void> {
    for (let tries = 0; tries < 10; tries++) {
      if ((await guest.request('/api/tables')).text.includes(this.matchID)) return;
    }
    throw new Error('their table is not among the open ones');
  }
}

/** A club of thirty behind one address, and four people at addresses of their own. */
export class PolitePlayers {
  /** Every match that they have made. */
  readonly matchIDs = new Set<string>();
  readonly #tables: PoliteTable[];
  #next = 0;

  constructor(url: string) {
    const club = Array.from({ length: CLUB_TABLES }, () => [CLUB_ADDRESS, CLUB_ADDRESS]);
    const others = Array.from({ length: OTHER_TABLES }, (_, table) =>
      [0, 1].map((seat) => `192.0.2.${1 + 2 * table + seat}`),
    );
    this.#tables = [...others, ...club].map(
      (addresses) => new PoliteTable(addresses.map((address) => new Visitor(url, address))),
    );
  }

  /** The next `count` tables each take a turn, all at once. */
  async play(count = this.#tables.length): Promise<void> {
    const tables = Array.from(
      { length: count },
      () => this.#tables[this.#next++ % this.#tables.length],
    );
    await Promise.all(tables.map((table) => table.takeTurn()));
    for (const { matchID } of tables) this.matchIDs.add(matchID);
  }
}
