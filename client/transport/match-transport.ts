import type { ChatMessage, CredentialedActionShape, PlayerID, State } from 'boardgame.io';
import { Transport } from 'boardgame.io/internal';
import { patch } from '../../protocol/delta';
import {
  lastEntries,
  PROTOCOL_VERSION,
  socketPath,
  type ChatLine,
  type ClientFrame,
  type ServerFrame,
  type Sync,
  type Update,
} from '../../protocol/frames';
import type { Refusal } from '../../protocol/refusals';
import type { Table, TableAction } from '../../protocol/table';
import { HeartbeatSocket, type HeartbeatSocketOptions } from './heartbeat-socket';
import { ServerTime } from './server-time';

export type Connection = 'connecting' | 'open' | 'lost' | 'closed';

export interface WorkerTransportOptions extends Pick<
  HeartbeatSocketOptions,
  'server' | 'WebSocket' | 'heartbeatMs'
> {
  onTable?(table: Table): void;
  onRefusal?(refusal: Refusal): void;
  onConnection?(state: Connection): void;
}

export type ClientOptions = ConstructorParameters<typeof Transport>[0];

/** Asking the time also has the host look for opponents whose sockets went silent. */
const TIME_CHECK_MS = 30_000;

/** boardgame.io's log plugin writes into the state that it is given. */
function lend(state: State): State {
  return { ...state, plugins: JSON.parse(JSON.stringify(state.plugins)) };
}

/** Connects a boardgame.io `Client` to a match on the host. */
export class MatchTransport extends Transport {
  readonly #options: WorkerTransportOptions;
  readonly #time = new ServerTime();
  #line: HeartbeatSocket | undefined;
  #connection: Connection = 'closed';
  #started = false;
  /** The match as the host last told it, free of the client's optimistic moves. */
  #confirmed: Pick<Sync, 'state' | 'initialState' | 'log' | 'players' | 'table'> | undefined;
  /** The seat that the present credentials are known to open. */
  #provenSeat: PlayerID | null = null;
  #lastChatSerial = 0;

  constructor(options: WorkerTransportOptions, clientOptions: ClientOptions) {
    super(clientOptions);
    this.#options = options;
  }

  act(action: TableAction): void {
    this.#send({ type: 'act', action });
  }

  /** The host's time in milliseconds, whatever this device's clock says. */
  serverNow(): number {
    return this.#time.now();
  }

  connect(): void {
    this.#started = true;
    this.#line?.close();
    this.#line = new HeartbeatSocket({
      server: this.#options.server,
      path: socketPath(this.matchID),
      WebSocket: this.#options.WebSocket,
      heartbeatMs: this.#options.heartbeatMs,
      onOpen: () => this.#greet(),
      onFrame: (frame) => this.#receive(frame),
      onBeat: () => this.#checkTime(),
      onLost: () => this.#setConnection('lost'),
    });
    this.#setConnection('connecting');
  }

  disconnect(): void {
    this.#started = false;
    this.#hangUp();
  }

  sendAction(state: State | null, action: CredentialedActionShape.Any): void {
    const stateID = state?._stateID ?? 0;
    if (action.type === 'MAKE_MOVE' || action.type === 'GAME_EVENT') {
      const { type: name, args = [] } = action.payload;
      const type = action.type === 'MAKE_MOVE' ? 'move' : 'event';
      this.#send({ type, name, args: Array.isArray(args) ? args : [args], stateID });
    } else if (action.type === 'UNDO' || action.type === 'REDO') {
      this.#send({ type: action.type === 'UNDO' ? 'undo' : 'redo', stateID });
    } else {
      this.#refuseSoon({ code: 'not-allowed', message: 'The host takes no plugin actions' });
    }
  }

  sendChatMessage(_matchID: string, { id, payload }: ChatMessage): void {
    this.#send({ type: 'chat', id, payload });
  }

  /** Frames arrive in order, so the confirmed copy is what the host would send. */
  requestSync(): void {
    if (!this.#confirmed) return;
    const { state, initialState, log, players } = this.#confirmed;
    this.notifyClient({
      type: 'sync',
      args: [this.matchID, { state: lend(state), initialState, log, filteredMetadata: players }],
    });
  }

  updateMatchID(matchID: string): void {
    if (matchID !== this.matchID) {
      this.#confirmed = undefined;
      this.#provenSeat = null;
      this.#lastChatSerial = 0;
    }
    this.matchID = matchID;
    if (this.#started) this.connect();
  }

  updatePlayerID(playerID: PlayerID | null): void {
    this.playerID = playerID ?? null;
    if (this.#started) this.connect();
  }

  updateCredentials(credentials?: string): void {
    if (credentials !== this.credentials) this.#provenSeat = null;
    this.credentials = credentials;
    if (this.#started) this.connect();
  }

  /** The debug panel can pick any seat. One that the credentials cannot open is only watched. */
  get #seat(): PlayerID | null {
    return this.#provenSeat === null || this.#provenSeat === this.playerID ? this.playerID : null;
  }

  #greet(): void {
    const seat = this.#seat;
    this.#time.asked();
    this.#line?.send({
      type: 'hello',
      protocol: PROTOCOL_VERSION,
      game: this.gameName,
      ...(seat !== null && { playerID: seat, credentials: this.credentials ?? undefined }),
    });
  }

  #checkTime(): void {
    const table = this.#confirmed?.table;
    const timed = table?.clock !== undefined && table.status === 'playing';
    if (this.isConnected && (this.#time.inDoubt || (timed && this.#time.ageMs > TIME_CHECK_MS))) {
      this.#time.asked();
      this.#send({ type: 'time' });
    }
  }

  #send(frame: ClientFrame): void {
    if (this.isConnected) this.#line?.send(frame);
    else this.#refuseSoon({ code: 'offline', message: 'There is no connection to the host' });
  }

  #receive(frame: ServerFrame): void {
    switch (frame.type) {
      case 'sync':
        return this.#sync(frame);
      case 'update':
        return this.#update(frame);
      case 'chat':
        return this.#chat(frame.line);
      case 'time':
        return this.#time.reported(frame.now);
      case 'refusal': {
        const { type: _type, ...refusal } = frame;
        return this.#refuse(refusal);
      }
    }
  }

  #sync(sync: Sync): void {
    const line = this.#line;
    this.#confirmed = sync;
    this.#provenSeat ??= this.#seat;
    this.#time.reported(sync.now);
    // Whoever sees the state may answer it at once, so sending has to work by then.
    this.isConnected = true;
    this.requestSync();
    for (const chatLine of sync.chat) this.#chat(chatLine);
    this.#options.onTable?.(sync.table);
    // A listener may have moved on, to the rematch for one.
    if (this.#line === line) this.#setConnection('open');
  }

  #chat({ serial, ...message }: ChatLine): void {
    if (serial <= this.#lastChatSerial) return;
    this.#lastChatSerial = serial;
    this.notifyClient({ type: 'chat', args: [this.matchID, message] });
  }

  #update(update: Update): void {
    const before = this.#confirmed;
    if (!before) return;
    const moved = update.state !== undefined;
    const entries = moved ? patch(lastEntries(before.log, before.state), update.log) : undefined;
    const after = {
      initialState: before.initialState,
      state: patch(before.state, update.state),
      log: entries ? before.log.concat(entries) : before.log,
      players: update.players ?? before.players,
      table: patch(before.table, update.table),
    };
    this.#confirmed = after;

    const { matchID } = this;
    if (update.players) this.notifyClient({ type: 'matchData', args: [matchID, after.players] });
    // The client keeps the entries that it lacks. It skips an update while it is two moves ahead.
    if (moved) this.notifyClient({ type: 'update', args: [matchID, lend(after.state), after.log] });
    if (after.table !== before.table) this.#options.onTable?.(after.table);
  }

  /** The client is still in the middle of dispatching the action that is refused. */
  #refuseSoon(refusal: Omit<Refusal, 'final'>): void {
    queueMicrotask(() => this.#refuse({ ...refusal, final: false }));
  }

  #refuse(refusal: Refusal): void {
    if (refusal.final) this.#hangUp();
    this.requestSync();
    this.#options.onRefusal?.(refusal);
  }

  #hangUp(): void {
    this.#line?.close();
    this.#line = undefined;
    this.#setConnection('closed');
  }

  #setConnection(connection: Connection): void {
    this.isConnected = connection === 'open';
    if (connection === this.#connection) return;
    this.#connection = connection;
    this.setConnectionStatus(this.isConnected);
    // A move that was on its way is shown again only if the host turns out to have it.
    if (connection === 'lost') this.requestSync();
    this.#options.onConnection?.(connection);
  }
}
