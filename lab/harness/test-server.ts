// One interface to this host and to boardgame.io's stock server, so that tests, the soak and the
// benchmark can play the same matches on either.

import type { Agent } from 'node:http';
import type { PlayerID } from 'boardgame.io';
import { type Client, LobbyClient } from 'boardgame.io/client';
import { SocketIO } from 'boardgame.io/multiplayer';
import WebSocket from 'ws';
import { WorkerTransport, type WorkerTransportOptions } from '../../client/transport';
import type { Limits } from '../../protocol/limits';
import { fromShorthand } from '../../protocol/shorthand';

/** Limits for a host that is played by programs, which are far quicker than people. */
export const RAISED_LIMITS: Partial<Limits> = {
  messagesPerSecond: 100_000,
  messageBurst: 100_000,
  matchesPerMinute: 100_000,
  matchesPerHour: 1_000_000,
  requestsPerMinute: 1_000_000,
  writesPerHour: 1_000_000,
  openTablesPerAddress: 100_000,
  connectsPerMinute: 100_000,
  changesPerMinute: 100_000,
  rejoinsPerHour: 100_000,
};

export type Multiplayer = NonNullable<Parameters<typeof Client>[0]['multiplayer']>;
export type TransportData = Parameters<Parameters<Multiplayer>[0]['transportDataCallback']>[0];

export interface TransportOptions extends Pick<
  WorkerTransportOptions,
  'onRefusal' | 'heartbeatMs'
> {
  /** The HTTP agent that opens the socket. A benchmark gives one that counts bytes. */
  agent?: Agent;
  /** Called with each frame from this host as JSON. */
  onFrame?: (text: string) => void;
}

/** A server that speaks the Lobby API, and the transport that reaches its matches. */
export interface TestServer {
  url: string;
  multiplayer(options?: TransportOptions): Multiplayer;
}

/** What a client needs to connect to a match. A spectator needs only `matchID`. */
export interface SeatCredentials {
  matchID: string;
  playerID?: PlayerID;
  credentials?: string;
}

export const stockTestServer = (url: string) =>
  socketIOTestServer(url, { transports: ['websocket'] });

export type SocketOptions = NonNullable<Parameters<typeof SocketIO>[0]>['socketOpts'];

/** A server reached by boardgame.io's own transport, which polls first unless it is told not to. */
export function socketIOTestServer(url: string, socketOpts?: SocketOptions): TestServer {
  return {
    url,
    multiplayer:
      ({ agent, onFrame, onRefusal } = {}) =>
      (clientOptions) => {
        // Uncompressed, as the others are.
        const plain = { forceNew: true, agent, perMessageDeflate: false } as SocketOptions;
        const options = { ...plain, ...socketOpts };
        const transport = SocketIO({ server: url, socketOpts: options })(clientOptions);
        const connect = transport.connect.bind(transport);
        transport.connect = () => {
          connect();
          if (onRefusal) transport.socket.on('refusal', onRefusal);
          if (onFrame) transport.socket.onAny((...event) => onFrame(JSON.stringify(event)));
        };
        return transport;
      },
  };
}

export function hostTestServer(url: string): TestServer {
  return {
    url,
    multiplayer({ agent, onFrame, ...options } = {}) {
      class Socket extends WebSocket {
        constructor(address: string) {
          // The stock server does not compress either.
          super(address, { agent, perMessageDeflate: false });
          if (onFrame)
            this.on('message', (data: Buffer) => onFrame(fromShorthand(data.toString())));
        }
      }
      return WorkerTransport({ server: url, WebSocket: Socket, ...options });
    },
  };
}

/** Makes an unlisted match, and takes each seat that `options.bots` leaves free. */
export async function openMatch(
  url: string,
  gameName: string,
  options: { numPlayers: number; bots?: Record<PlayerID, number>; [field: string]: unknown },
): Promise<SeatCredentials[]> {
  const lobby = new LobbyClient({ server: url });
  const { matchID } = await lobby.createMatch(gameName, { unlisted: true, ...options });
  const seats: SeatCredentials[] = [];
  for (let seat = 0; seat < options.numPlayers; seat++) {
    const playerID = String(seat);
    if (options.bots?.[playerID]) continue;
    const joined = await lobby.joinMatch(gameName, matchID, { playerID, playerName: `P${seat}` });
    seats.push({ matchID, playerID, credentials: joined.playerCredentials });
  }
  return seats;
}
