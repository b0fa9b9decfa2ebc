import { Agent } from 'node:http';
import type { Socket } from 'node:net';
import type { Game, State } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import type { Move } from '../../../games/traits';
import type { TableOptions } from '../../../protocol/table';
import { stateIDOf } from '../../harness/player';
import {
  type Multiplayer,
  openMatch,
  type SeatCredentials,
  type TestServer,
} from '../../harness/test-server';

/** A match that a benchmark plays. */
export interface Table {
  /** Sends the next move, and settles when every connection has had the answer. */
  play(turn: Turn): Promise<void>;
  /** Bytes sent and received so far, over all its connections. */
  bytes(): number;
  close(): void;
}

export interface Turn extends Move {
  seat: number;
}

/** Counts the bytes of the connections that it opens, with all their framing. */
export class ByteMeter extends Agent {
  readonly #sockets: Socket[] = [];

  override createConnection(...args: Parameters<Agent['createConnection']>): Socket {
    const socket = super.createConnection(...args) as Socket;
    this.#sockets.push(socket);
    return socket;
  }

  bytes(): number {
    return this.#sockets.reduce((sum, socket) => sum + socket.bytesRead + socket.bytesWritten, 0);
  }
}

/**
 * A match through a server's real transport. There is no `Client` on top of it: running the game
 * in the load generator would take a core from the server that is measured.
 */
export class GameTable implements Table {
  readonly #meter = new ByteMeter();
  readonly #venue: TestServer;
  readonly #game: ReturnType<typeof ProcessGameConfig>;
  readonly #lines: {
    ticket: SeatCredentials;
    transport: ReturnType<Multiplayer>;
    stateID: number;
  }[] = [];
  #stateID = 0;
  #waiting?: { resolve(): void; reject(error: Error): void };

  /** Makes a match for two, with both seats taken and connected. */
  static async open(venue: TestServer, game: Game, options?: TableOptions): Promise<GameTable> {
    const table = new GameTable(venue, game);
    await table.connect(await openMatch(venue.url, game.name!, { numPlayers: 2, ...options }));
    return table;
  }

  constructor(venue: TestServer, game: Game) {
    this.#venue = venue;
    this.#game = ProcessGameConfig(game);
  }

  get matchID(): string {
    return this.#lines[0].ticket.matchID;
  }

  get moves(): number {
    return this.#stateID;
  }

  /** Opens a connection for each ticket, and settles when all have the state. */
  connect(tickets: SeatCredentials[]): Promise<void> {
    for (const ticket of tickets) {
      const multiplayer = this.#venue.multiplayer({
        agent: this.#meter,
        onRefusal: ({ message }) => this.#waiting?.reject(new Error(`Refused: ${message}`)),
      });
      const transport = multiplayer({
        ...ticket,
        game: this.#game,
        gameKey: this.#game,
        gameName: this.#game.name,
        transportDataCallback: (data) => {
          line.stateID = stateIDOf(data) ?? line.stateID;
          if (this.#lines.every(({ stateID }) => stateID === this.#stateID))
            this.#waiting?.resolve();
        },
      });
      const line = { ticket, transport, stateID: -1 };
      this.#lines.push(line);
      transport.connect();
    }
    return this.#allUpToDate();
  }

  /** Closes the connection that was opened last. */
  disconnectLast(): void {
    this.#lines.pop()?.transport.disconnect();
  }

  play({ seat, name, args }: Turn): Promise<void> {
    const { ticket, transport } = this.#lines[seat];
    transport.sendAction({ _stateID: this.#stateID++ } as State, {
      type: 'MAKE_MOVE',
      payload: { type: name, args, playerID: ticket.playerID!, credentials: ticket.credentials! },
    });
    return this.#allUpToDate();
  }

  bytes(): number {
    return this.#meter.bytes();
  }

  close(): void {
    while (this.#lines.length > 0) this.disconnectLast();
  }

  #allUpToDate(): Promise<void> {
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }
}
