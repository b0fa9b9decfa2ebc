import type { ChatMessage, CredentialedActionShape, PlayerID, State } from 'boardgame.io';
import { Transport } from 'boardgame.io/internal';
import type { Play } from '../../protocol/frames';
import { copyJson } from '../../protocol/json';
import type { Refusal } from '../../protocol/refusals';
import type { Table, TableAction } from '../../protocol/table';
import { ConsoleReport } from './console-report';
import type { SocketSettings } from './heartbeat-socket';
import { MatchSocket, type ConnectionState } from './match-socket';

export interface WorkerTransportOptions extends SocketSettings {
  onTable?(table: Table): void;
  /** Without it, refusals and a host that cannot be reached are reported on the console. */
  onRefusal?(refusal: Refusal): void;
  onConnection?(state: ConnectionState): void;
}

export type ClientOptions = ConstructorParameters<typeof Transport>[0];

/** A state to hand to the client, whose log plugin writes into the `plugins` that it is given. */
function withOwnPlugins(state: State): State {
  return { ...state, plugins: copyJson(state.plugins) };
}

/** Connects a boardgame.io `Client` to a match on the host. */
export class MatchTransport extends Transport {
  readonly #socket: MatchSocket;
  readonly #options: WorkerTransportOptions;
  #report: ConsoleReport;
  #started = false;
  /** The seat that the host has accepted the present credentials for. */
  #verifiedSeat: PlayerID | null = null;
  /** The plays that the client has made since it last yielded, such as a move and the end of the turn. */
  #go: Play['follows'];

  constructor(options: WorkerTransportOptions, clientOptions: ClientOptions) {
    super(clientOptions);
    this.#options = options;
    this.#report = this.#newReport();
    this.#socket = new MatchSocket(options, {
      onSync: () => {
        // Without credentials, on a permissive host, the client may take any empty seat next.
        if (this.credentials) this.#verifiedSeat ??= this.#seat;
        this.#report.noteSync();
        this.isConnected = true;
        this.requestSync();
      },
      // The whole log is passed, and the client keeps the entries that it lacks. It needs that,
      // because it ignores an update while it is two moves ahead.
      onState: ({ state, log }) => {
        this.#report.noteNewState();
        this.notifyClient({ type: 'update', args: [this.matchID, withOwnPlugins(state), log] });
      },
      onPlayers: (players) =>
        this.notifyClient({ type: 'matchData', args: [this.matchID, players] }),
      onChat: ({ serial: _serial, ...message }) =>
        this.notifyClient({ type: 'chat', args: [this.matchID, message] }),
      onTable: (table) => options.onTable?.(table),
      onRefusal: (refusal) => {
        this.requestSync();
        if (options.onRefusal) options.onRefusal(refusal);
        else this.#report.noteRefusal(refusal);
      },
      onRetry: () => {
        if (!options.onRefusal) this.#report.noteFailedTry();
      },
      onConnection: (state) => {
        this.setConnectionStatus(state === 'open');
        // A move that was on its way is shown again only if the host turns out to have it.
        if (state === 'lost') this.requestSync();
        options.onConnection?.(state);
      },
    });
  }

  act(action: TableAction): void {
    this.#socket.act(action);
  }

  /** The host's time in milliseconds, whatever this device's clock says. */
  serverNow(): number {
    return this.#socket.serverNow();
  }

  connect(): void {
    const seat = this.#seat;
    this.#started = true;
    this.isConnected = false;
    this.#report = this.#newReport();
    this.#socket.open(this.matchID, {
      game: this.gameName,
      numPlayers: this.numPlayers,
      ...(seat !== null && { playerID: seat, credentials: this.credentials ?? undefined }),
    });
  }

  disconnect(): void {
    this.#started = false;
    this.#socket.close();
  }

  sendAction(state: State | null, action: CredentialedActionShape.Any): void {
    const socket = this.#socket;
    const stateID = state?._stateID ?? 0;
    const follows = this.#noteGo(stateID);
    if (action.type === 'MAKE_MOVE' || action.type === 'GAME_EVENT') {
      const { type: name, args = [] } = action.payload;
      const type = action.type === 'MAKE_MOVE' ? 'move' : 'event';
      socket.play({ type, name, args: Array.isArray(args) ? args : [args], stateID, follows });
    } else if (action.type === 'UNDO' || action.type === 'REDO') {
      socket.play({ type: action.type === 'UNDO' ? 'undo' : 'redo', stateID, follows });
    } else {
      socket.refuseLocally({ code: 'not-allowed', message: 'The host takes no plugin actions' });
    }
  }

  sendChatMessage(_matchID: string, { id, payload }: ChatMessage): void {
    this.#socket.send({ type: 'chat', id, payload });
  }

  /** Asks the host nothing: frames arrive in order, so it would only repeat the confirmed state. */
  requestSync(): void {
    if (!this.#socket.confirmed) return;
    const { state, initialState, log, players } = this.#socket.confirmed;
    const sync = { state: withOwnPlugins(state), initialState, log, filteredMetadata: players };
    this.notifyClient({ type: 'sync', args: [this.matchID, sync] });
  }

  updateMatchID(matchID: string): void {
    if (matchID !== this.matchID) {
      this.#socket.reset();
      this.#verifiedSeat = null;
    }
    this.matchID = matchID;
    if (this.#started) this.connect();
  }

  updatePlayerID(playerID: PlayerID | null): void {
    this.playerID = playerID ?? null;
    if (this.#started) this.connect();
  }

  updateCredentials(credentials?: string): void {
    if (credentials !== this.credentials) this.#verifiedSeat = null;
    this.credentials = credentials;
    if (this.#started) this.connect();
  }

  /** Counts a play, and gives those that were made before it in the same go. */
  #noteGo(stateID: number): Play['follows'] {
    const earlier = this.#go;
    if (!earlier) queueMicrotask(() => (this.#go = undefined));
    this.#go = { stateID: earlier?.stateID ?? stateID, plays: (earlier?.plays ?? 0) + 1 };
    return earlier;
  }

  #newReport(): ConsoleReport {
    return new ConsoleReport(this.#options.server, this.matchID, this.#seat);
  }

  /**
   * The seat to connect as. The debug panel can set `playerID` to any seat; if the credentials are
   * known to be another seat's, the client watches instead of being refused.
   */
  get #seat(): PlayerID | null {
    const allowed = this.#verifiedSeat === null || this.#verifiedSeat === this.playerID;
    return allowed ? this.playerID : null;
  }
}
