/**
 * The client's side of the socket protocol (docs/reference/protocol.md). It says hello, applies
 * the host's deltas, and tells a listener what changed. It knows nothing of boardgame.io's `Client`.
 */
import type { PlayerID } from 'boardgame.io';
import { patch } from '../../protocol/delta';
import {
  lastEntries,
  PROTOCOL_VERSION,
  socketPath,
  type ChatLine,
  type ClientFrame,
  type Hello,
  type Play,
  type ServerFrame,
  type Sync,
  type Update,
} from '../../protocol/frames';
import { isIntent } from '../../protocol/intent';
import type { Refusal } from '../../protocol/refusals';
import type { Table, TableAction } from '../../protocol/table';
import { HeartbeatSocket, type SocketSettings } from './heartbeat-socket';
import { isPageHidden, onPageEvent } from './page-events';
import { ServerTime } from './server-time';

/** `lost` means that the socket is reconnecting by itself, and `closed` that it is not. */
export type ConnectionState = 'connecting' | 'open' | 'lost' | 'closed';

/** The match as the host last told it, without any move that the host has yet to confirm. */
type ConfirmedMatch = Pick<Sync, 'state' | 'initialState' | 'log' | 'players' | 'table'>;

interface MatchListener {
  /** The whole match has arrived: after connecting, or after a takeback. */
  onSync?(match: ConfirmedMatch & Pick<Sync, 'chat' | 'earlierChat'>): void;
  /** The state has changed by one action. */
  onState?(match: ConfirmedMatch): void;
  onPlayers?(players: ConfirmedMatch['players']): void;
  onTable(table: Table): void;
  /** Each line comes once, although every sync repeats the recent ones. */
  onChat?(line: ChatLine): void;
  /** Another seat's move in the making, for the confirmed state. Without this, none is asked for. */
  onIntent?(playerID: PlayerID, values: readonly number[]): void;
  onRefusal(refusal: Refusal): void;
  onConnection?(state: ConnectionState): void;
  /** A socket has been lost, or has failed to open. Unlike `onConnection`, it tells of each one. */
  onRetry?(): void;
}

/**
 * How often a running clock is compared with the host's. The request also makes the host look for
 * opponents whose sockets have gone silent.
 */
const TIME_CHECK_MS = 30_000;

export class MatchSocket {
  readonly #settings: SocketSettings;
  readonly #listener: MatchListener;
  readonly #time = new ServerTime();
  #socket: HeartbeatSocket | undefined;
  #connection: ConnectionState = 'closed';
  #canSend = false;
  #confirmed: ConfirmedMatch | undefined;
  /** The start of the next sync's log. */
  #logPages: Sync['log'][] = [];
  #lastChatSerial = 0;
  /** When the confirmed state arrived, by `performance.now()`. */
  #stateArrivedAt = 0;
  /** What the host was last told of the page. */
  #toldHidden = false;
  #stopWatchingPage: (() => void) | undefined;
  /** Wakes the match for a bot's move, which spares the host an alarm. */
  #reminder: ReturnType<typeof setTimeout> | undefined;

  constructor(settings: SocketSettings, listener: MatchListener) {
    this.#settings = settings;
    this.#listener = listener;
  }

  /** Absent until the first sync. It is kept through an outage. */
  get confirmed(): ConfirmedMatch | undefined {
    return this.#confirmed;
  }

  get canSend(): boolean {
    return this.#canSend;
  }

  /** The host's time in milliseconds, whatever this device's clock says. */
  serverNow(): number {
    return this.#time.now();
  }

  /** Connects, in place of any earlier connection. Without a `playerID` it only watches. */
  open(
    matchID: string,
    identity: Pick<Hello, 'game' | 'playerID' | 'credentials' | 'numPlayers'>,
  ): void {
    this.#socket?.close();
    this.#socket = new HeartbeatSocket(this.#settings, socketPath(matchID), {
      onOpen: () => {
        this.#logPages = [];
        this.#time.noteRequest();
        this.#toldHidden = isPageHidden();
        const hidden = this.#toldHidden || undefined;
        this.#socket?.send({
          type: 'hello',
          protocol: PROTOCOL_VERSION,
          ...identity,
          hidden,
          pages: true,
          receipts: true,
          shorthand: true,
          wakes: true,
          intents: this.#listener.onIntent && true,
        });
      },
      onFrame: (frame) => this.#receive(frame),
      onHeartbeat: () => this.#checkTime(),
      onLost: () => {
        this.#listener.onRetry?.();
        this.#setConnection('lost');
      },
    });
    this.#stopWatchingPage ??= onPageEvent((event) => this.#handlePageEvent(event));
    this.#setConnection('connecting');
  }

  close(): void {
    this.#socket?.close();
    this.#socket = undefined;
    clearTimeout(this.#reminder);
    this.#stopWatchingPage?.();
    this.#stopWatchingPage = undefined;
    this.#setConnection('closed');
  }

  /** Forgets what is known of the match, before another one is opened. */
  reset(): void {
    this.#confirmed = undefined;
    this.#lastChatSerial = 0;
  }

  /** Nothing is queued: without a connection the frame is refused as `offline`. */
  send(frame: ClientFrame): void {
    if (this.trySend(frame)) return;
    this.refuseLocally({ code: 'offline', message: 'There is no connection to the host' });
  }

  /** Sends a frame that play can do without. Returns whether there was a connection. */
  trySend(frame: ClientFrame): boolean {
    if (this.#canSend) this.#socket?.send(frame);
    return this.#canSend;
  }

  /** Sends a play with the time that it took here, so that the host does not charge for the lag. */
  play(play: Play): void {
    const timed = this.#confirmed?.table.clock?.running !== undefined;
    const thinkMs = timed ? Math.round(performance.now() - this.#stateArrivedAt) : undefined;
    this.send({ ...play, thinkMs });
  }

  /** An answer that names no offer is for the one that this client has been told of. */
  act(action: TableAction): void {
    const offer = this.#confirmed?.table.offer;
    const needsName = action.type === 'answer' && offer && !action.kind && !action.by;
    this.send({
      type: 'act',
      action: needsName ? { ...action, kind: offer.kind, by: offer.by } : action,
    });
  }

  /** Refuses as the host would. It waits a moment, so that the sender can finish what it began. */
  refuseLocally(refusal: Omit<Refusal, 'final'>): void {
    queueMicrotask(() => this.#listener.onRefusal({ ...refusal, final: false }));
  }

  #handlePageEvent({ type }: Event): void {
    this.#tellVisibility();
    if (isPageHidden() && type !== 'online') return;
    this.#socket?.check();
    this.#checkTime();
  }

  #tellVisibility(): void {
    if (!this.#canSend || this.#toldHidden === isPageHidden()) return;
    this.#toldHidden = !this.#toldHidden;
    this.send({ type: 'visibility', hidden: this.#toldHidden });
  }

  #checkTime(): void {
    const table = this.#confirmed?.table;
    const timed = table?.clock !== undefined && table.status === 'playing';
    if (this.#canSend && (this.#time.mayBeWrong || (timed && this.#time.ageMs > TIME_CHECK_MS))) {
      this.#time.noteRequest();
      this.send({ type: 'time' });
    }
  }

  #receive(frame: ServerFrame): void {
    switch (frame.type) {
      case 'sync':
        return this.#receiveSync({
          ...frame,
          log: [...this.#logPages.splice(0), frame.log].flat(),
        });
      case 'log':
        return void this.#logPages.push(frame.entries);
      case 'update':
        return this.#receiveUpdate(frame);
      case 'chat':
        return this.#receiveChat(frame.line);
      case 'intent': {
        const { playerID, stateID, values } = frame;
        const isCurrent = stateID === this.#confirmed?.state._stateID;
        if (isCurrent && isIntent(values)) this.#listener.onIntent?.(playerID, values);
        return;
      }
      case 'time':
        return this.#time.noteReply(frame.now);
      case 'remind':
        clearTimeout(this.#reminder);
        this.#reminder = setTimeout(() => this.trySend({ type: 'wake' }), frame.inMs);
        return;
      case 'refusal': {
        const { type: _type, ...refusal } = frame;
        if (refusal.final) this.close();
        return this.#listener.onRefusal(refusal);
      }
    }
  }

  #receiveSync(sync: Sync): void {
    const socket = this.#socket;
    this.#confirmed = sync;
    this.#noteNewState();
    this.#time.noteReply(sync.now);
    // The listener may answer the state at once, so sending has to work by then.
    this.#canSend = true;
    this.#tellVisibility();
    this.#listener.onSync?.(sync);
    for (const line of sync.chat) this.#receiveChat(line);
    this.#listener.onTable(sync.table);
    // The listener may have opened another match meanwhile, such as the rematch.
    if (this.#socket === socket) this.#setConnection('open');
  }

  #receiveUpdate(update: Update): void {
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
    if (moved) this.#noteNewState();

    if (update.players) this.#listener.onPlayers?.(after.players);
    if (moved) this.#listener.onState?.(after);
    if (after.table !== before.table) this.#listener.onTable(after.table);
  }

  #noteNewState(): void {
    this.#stateArrivedAt = performance.now();
    clearTimeout(this.#reminder);
  }

  #receiveChat(line: ChatLine): void {
    if (line.serial <= this.#lastChatSerial) return;
    this.#lastChatSerial = line.serial;
    this.#listener.onChat?.(line);
  }

  #setConnection(connection: ConnectionState): void {
    this.#canSend = connection === 'open';
    if (connection === this.#connection) return;
    this.#connection = connection;
    this.#listener.onConnection?.(connection);
  }
}
