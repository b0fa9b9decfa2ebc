import { EventEmitter, once } from 'node:events';
import type { Game } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import type { Refusal } from '../../protocol/refusals';
import type {
  TransportOptions,
  Multiplayer,
  SeatCredentials,
  TransportData,
  TestServer,
} from './test-server';

/** The id of the state that `data` brings a client to. Nothing for chat or a list of players. */
export function stateIDOf(data: TransportData): number | undefined {
  if (data.type === 'sync') return data.args[1].state._stateID;
  if (data.type === 'update') return data.args[1]._stateID;
  return data.type === 'patch' ? data.args[2] : undefined;
}

/** A real boardgame.io client that also reports what its transport receives. */
export class TestClient extends EventEmitter<{ data: [TransportData]; change: [] }> {
  readonly client: ReturnType<typeof Client>;
  readonly refusals: Refusal[] = [];
  transport!: ReturnType<Multiplayer>;
  /** The id of the latest state that came from the server, and not from an optimistic move. */
  confirmed = -1;

  constructor(server: TestServer, game: Game, seat: SeatCredentials, options?: TransportOptions) {
    super();
    const multiplayer = server.multiplayer({
      ...options,
      onRefusal: (refusal) => {
        this.refusals.push(refusal);
        this.emit('change');
      },
    });
    this.client = Client({
      game,
      ...seat,
      debug: false,
      multiplayer: (clientOptions) =>
        (this.transport = multiplayer({
          ...clientOptions,
          transportDataCallback: (data) => {
            clientOptions.transportDataCallback(data);
            this.confirmed = stateIDOf(data) ?? this.confirmed;
            this.emit('data', data);
            this.emit('change');
          },
        })),
    });
    this.client.start();
  }

  async until(condition: () => unknown): Promise<void> {
    while (!condition()) await once(this, 'change');
  }
}
