import { Agent } from 'node:http';
import type { Socket } from 'node:net';
import type { Game, State } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import type { TableOptions } from '../../protocol/table';
import { stateIDOf } from './client';
import type { ScriptedMove } from './moves';
import { type Multiplayer, openMatch, type SeatCredentials, type TestServer } from './test-server';

/** A match that a benchmark plays. */
export interface BenchMatch {
  /** Sends the next move, and resolves when every connection has had the answer. */
  play(move: ScriptedMove): Promise<void>;
  /** Bytes sent and received so far, over all its connections. */
  bytes(): number;
  close(): void;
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
 * A match played through a server's real transport. There is no `Client` on top of it: running the game
 * in the load generator would take a core from the server that is measured.
 */
export class TransportMatch implements BenchMatch {
  readonly #meter = new ByteMeter();
  readonly #server: TestServer;
  readonly #game: ReturnType<typeof ProcessGameConfig>;
  readonly #clients: {
    seat: SeatCredentials;
    transport: ReturnType<Multiplayer>;
    stateID: number;
  }[] = [];
  #stateID = 0;
  #waiting?: { resolve(): void; reject(error: Error): void };

  /** Makes a match for two, with both seats taken and connected. */
  static async open(
    server: TestServer,
    game: Game,
    options?: TableOptions,
  ): Promise<TransportMatch> {
    const match = new TransportMatch(server, game);
    await match.connect(await openMatch(server.url, game.name!, { numPlayers: 2, ...options }));
    return match;
  }

  constructor(server: TestServer, game: Game) {
    this.#server = server;
    this.#game = ProcessGameConfig(game);
  }

  get matchID(): string {
    return this.#clients[0].seat.matchID;
  }

  get moves(): number {
    return this.#stateID;
  }

  /** Opens a connection for each seat or spectator, and resolves when all have the state. */
  connect(seats: SeatCredentials[]): Promise<void> {
    for (const seat of seats) {
      const multiplayer = this.#server.multiplayer({
        agent: this.#meter,
        onRefusal: ({ message }) => this.#waiting?.reject(new Error(`Refused: ${message}`)),
      });
      const transport = multiplayer({
        ...seat,
        game: this.#game,
        gameKey: this.#game,
        gameName: this.#game.name,
        transportDataCallback: (data) => {
          client.stateID = stateIDOf(data) ?? client.stateID;
          if (this.#clients.every(({ stateID }) => stateID === this.#stateID))
            this.#waiting?.resolve();
        },
      });
      const client = { seat, transport, stateID: -1 };
      this.#clients.push(client);
      transport.connect();
    }
    return this.#allUpToDate();
  }

  /** Closes the connection that was opened last. */
  disconnectLast(): void {
    this.#clients.pop()?.transport.disconnect();
  }

  play({ seat, name, args }: ScriptedMove): Promise<void> {
    const {
      seat: { playerID, credentials },
      transport,
    } = this.#clients[seat];
    transport.sendAction({ _stateID: this.#stateID++ } as State, {
      type: 'MAKE_MOVE',
      payload: { type: name, args, playerID: playerID!, credentials: credentials! },
    });
    return this.#allUpToDate();
  }

  bytes(): number {
    return this.#meter.bytes();
  }

  close(): void {
    while (this.#clients.length > 0) this.disconnectLast();
  }

  #allUpToDate(): Promise<void> {
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }
}
