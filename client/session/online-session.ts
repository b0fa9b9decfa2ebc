import { signal } from '@preact/signals';
import type { LogEntry, PlayerID } from 'boardgame.io';
import { hasSecrets } from '../../games/secrets';
import type { TableGame } from '../../games/traits';
import { mayAct } from '../../protocol/permissions';
import { withPlayers, type MatchRecord, type Step } from '../../protocol/record';
import { REMOVED, type Refusal, type RefusalCode } from '../../protocol/refusals';
import {
  awaitedAt,
  isLive,
  playerAt,
  runningSince,
  seatNow,
  sideOf,
  timeLeftMs,
  type SeatKey,
  type Table,
  type TableAction,
} from '../../protocol/table';
import type { Intent } from '../games/contract';
import type { SocketSettings } from '../transport/heartbeat-socket';
import { MatchSocket, type ConnectionState } from '../transport/match-socket';
import { ChatLog } from './chat-log';
import { Cursor, type Follower } from './cursor';
import { hasPluginState, type Viewer } from './engine';
import type { HistoryStep } from './history';
import { IntentSharing } from './intent-sharing';
import { type MatchSource, OnlineHistory } from './online-history';
import { playersShown } from './online-players';
import { PendingMove } from './pending-move';
import type { Snapshot } from './reconcile';
import type { SeatAction, Session, SessionPlayer, SessionRefusal } from './session';

/** The share of a player's running clock that showing the moves they missed may use up. */
const MISSED_MOVES_SHARE = 0.25;

/** The refusals that are about one state of the game. */
const PLAY_REFUSALS: RefusalCode[] = [
  'not-your-turn',
  'stale-state',
  'unknown-move',
  'invalid-move',
  'game-failed',
  'not-allowed',
];

interface OnlineSessionOptions extends MatchSource {
  /** As it was fetched, to show until the socket has synced. */
  table: Table;
  /** Without one, the session watches. */
  seat?: SeatKey;
  /** The id of the last state that this player has seen. The moves after it are played out. */
  seenID?: number;
  socket: SocketSettings;
  /** Called when the host refuses a seat's credentials. Returns another seat to try, if any. */
  onSeatRefused?(seat: SeatKey): SeatKey | undefined;
}

/** A match on the host, for a player or a spectator: its table, seat, connection and chat. */
export class OnlineSession implements Session {
  readonly game: TableGame;
  readonly history: OnlineHistory;
  readonly cursor: Cursor;
  readonly pending: PendingMove = new PendingMove(this);
  readonly table;
  readonly seat;
  readonly connection = signal<ConnectionState>('connecting');
  readonly refusal = signal<SessionRefusal | undefined>(undefined);
  /** Why the host turned away the latest try to connect, until one succeeds. */
  readonly connectRefusal = signal<RefusalCode | undefined>(undefined);
  readonly chat = new ChatLog((frame) => this.#socket.trySend(frame));

  readonly #options: OnlineSessionOptions;
  readonly #socket: MatchSocket;
  /** The last action sent, until the host has answered it. */
  #unanswered?: string;
  readonly #intents: IntentSharing;
  /** The speed of bots that the host has from this socket. */
  #toldSpeed = 1;
  readonly #stopTellingSpeed: () => void;

  constructor(options: OnlineSessionOptions) {
    const { game, table, seat } = options;
    this.#options = options;
    this.game = game;
    this.table = signal(table);
    this.seat = signal(seat);
    this.#followSeat(table);
    this.#socket = new MatchSocket(options.socket, {
      onSync: ({ chat, earlierChat = [], state, table: synced }) => {
        this.#followSeat(synced);
        this.#intents.noteSync(state._stateID);
        this.chat.receive([...earlierChat, ...chat]);
        if (this.seat.value) this.chat.resend();
        this.cursor.expectMissed(state._stateID);
        this.history.noteSync(this.seat.value);
        this.#intents.resend();
      },
      onState: (confirmed) => {
        this.dropRefusal(PLAY_REFUSALS);
        this.#intents.noteState(confirmed.state._stateID);
        this.history.noteState(confirmed);
      },
      onTable: (changed) => {
        this.#unanswered = undefined;
        if (changed.status !== 'waiting' && changed.status !== this.table.value.status)
          this.dropRefusal(changed.status === 'over' ? undefined : ['not-started']);
        this.table.value = changed;
      },
      onChat: (line) => this.chat.receive([line]),
      onIntent: (seat, values) => this.#intents.receive(seat, values),
      onRefusal: (refusal) => this.#handleRefusal(refusal),
      onConnection: (state) => this.#handleConnection(state),
    });
    this.history = new OnlineHistory(options, this.#socket);
    this.cursor = new Cursor(this.history, {
      traits: game.table,
      isBot: (id) => this.table.value.seats[Number(id)].bot !== undefined,
      follower: () => this.#follower(),
    });
    this.#stopTellingSpeed = this.cursor.botSpeed.subscribe(() => this.#tellSpeed());
    this.#intents = new IntentSharing(this, this.#socket);
    this.#showMissed();
  }

  get sides(): PlayerID[][] {
    return this.table.value.sides;
  }

  get mySeats(): PlayerID[] {
    return this.seat.value ? [this.seat.value.playerID] : [];
  }

  /**
   * A spectator until a step in the seat's view is shown: a page opens with the spectator's record.
   */
  get viewer(): Viewer {
    return (hasSecrets(this.game) ? this.cursor.shown.value.viewer : this.mySeats[0]) ?? null;
  }

  get awaited(): PlayerID[] {
    return awaitedAt(this.table.value);
  }

  /** False for a player in a running match, who could otherwise take it to a bot for hints. */
  get knowsAll(): boolean {
    const isPlaying = this.seat.value !== undefined && this.table.value.status !== 'over';
    return !hasSecrets(this.game) && !isPlaying;
  }

  get running(): boolean {
    return this.table.value.status === 'playing' && this.connection.value === 'open';
  }

  get ready(): boolean {
    return this.running && this.history.inStep.value;
  }

  get intent(): Intent | undefined {
    return this.#intents.shown;
  }

  /** Who sits in each seat now or, in the replay and at the result, who sat there then. */
  get players(): SessionPlayer[] {
    const { step, lookingBack, over } = this.cursor;
    return playersShown(this.table.value, {
      stateID: over.value || lookingBack.value ? step.value.stateID : Infinity,
      isOver: over.value,
      isOnline: this.connection.value === 'open',
    });
  }

  playerAt(seat: PlayerID, { stateID }: HistoryStep): SessionPlayer {
    return playerAt(this.table.value, seat, stateID);
  }

  /** Connects at once, in place of any socket or any wait for the next try. */
  start(): void {
    this.connectRefusal.value = undefined;
    if (this.refusal.value?.final) this.refusal.value = undefined;
    this.#socket.open(this.table.value.matchID, { game: this.game.name, ...this.seat.value });
  }

  stop(): void {
    this.#socket.close();
    this.#intents.stop();
    this.#stopTellingSpeed();
    this.cursor.stop();
  }

  /** Connects again as this seat, or without one as a spectator. */
  takeSeat(seat: SeatKey | undefined): void {
    const wasWatching = this.seat.value === undefined;
    this.seat.value = seat;
    this.#followSeat(this.table.value);
    if (wasWatching) this.#showMissed();
    this.start();
  }

  play(action: SeatAction): void {
    this.history.play(action);
  }

  shareIntent(intent: Intent): void {
    this.#intents.share(intent);
  }

  /** Whether the host would carry out this action now. */
  mayAct(action: TableAction): boolean {
    const allowed = mayAct(this.table.value, this.mySeats[0], action, this.serverNow());
    return allowed && this.connection.value === 'open';
  }

  /** An action that is repeated before the host has answered, as by a double click, is sent once. */
  act(action: TableAction): void {
    const key = JSON.stringify(action);
    if (key === this.#unanswered) return;
    this.#unanswered = key;
    this.dropRefusal();
    this.#socket.act(action);
  }

  serverNow(): number {
    return this.#socket.serverNow();
  }

  /** Shows a refusal that came by HTTP in the same way as one from the socket. */
  showRefusal(code: RefusalCode): void {
    this.refusal.value = { code, final: false };
  }

  /** Takes away a refusal that has ceased to be true: one with any of these codes, or else any. */
  dropRefusal(codes?: RefusalCode[]): void {
    const refusal = this.refusal.peek();
    if (refusal && !refusal.final && (codes?.includes(refusal.code) ?? true))
      this.refusal.value = undefined;
  }

  /** The host has already taken out what this seat may not see. */
  visible<Given extends Step>(step: Given): Given {
    return step;
  }

  logTo({ stateID }: Pick<HistoryStep, 'stateID'>): LogEntry[] {
    const isLatest = stateID === this.history.latest.value.stateID;
    const log = this.#socket.confirmed?.log ?? [];
    return isLatest ? log : log.filter(({ _stateID }) => _stateID < stateID);
  }

  visibleRecord(): MatchRecord {
    return this.record();
  }

  /** Like the host's record, it has plugin state only for plugins of the game's own. */
  record(): MatchRecord {
    const { players, steps } = withPlayers(this.history.steps.value, this.table.value);
    const keepsPlugins = hasPluginState(this.game);
    return {
      ...this.#options.record,
      players,
      ...(hasSecrets(this.game) && { viewer: this.history.viewer }),
      steps: steps.map(({ move, event, redact, standIn, player, G, ctx, plugins }) => ({
        move,
        event,
        redact,
        standIn,
        player,
        G,
        ctx,
        ...(keepsPlugins && { plugins }),
      })),
    };
  }

  /** The match as the host last sent it. Absent until the session has connected. */
  snapshot(): Snapshot | undefined {
    return this.#socket.confirmed;
  }

  /** The host waits for each move to play out before a bot's next, so it must know the speed. */
  #tellSpeed(): void {
    const speed = this.cursor.botSpeed.value;
    if (speed === this.#toldSpeed || !this.seat.value) return;
    if (this.#socket.trySend({ type: 'pace', speed })) this.#toldSpeed = speed;
  }

  /** A start with fewer players may have moved the seat. */
  #followSeat(table: Table): void {
    const seat = this.seat.value;
    const playerID = seat && seatNow(table, seat.playerID);
    if (playerID !== seat?.playerID) this.seat.value = { ...seat!, playerID: playerID! };
  }

  #showMissed(): void {
    const { seenID } = this.#options;
    if (seenID !== undefined) this.cursor.showMissed(seenID);
  }

  #follower(): Follower | undefined {
    const seat = this.seat.value?.playerID;
    if (seat === undefined) return undefined;
    const table = this.table.value;
    const { clock } = table;
    const side = sideOf(table, seat);
    const since = runningSince(clock, side);
    if (!clock || since === undefined || !isLive(clock.control))
      return { seat, budgetMs: Infinity };
    const now = this.serverNow();
    const untilRunningMs = Math.max(0, since - now);
    return { seat, budgetMs: untilRunningMs + timeLeftMs(clock, side, now) * MISSED_MOVES_SHARE };
  }

  #handleConnection(state: ConnectionState): void {
    this.connection.value = state;
    if (state === 'open') {
      this.connectRefusal.value = undefined;
      this.dropRefusal(['offline']);
      this.#tellSpeed();
    } else {
      this.#toldSpeed = 1;
      this.history.noteSocketLost();
    }
  }

  #handleRefusal(refusal: Refusal): void {
    const { code, final } = refusal;
    const seat = this.seat.value;
    this.#unanswered = undefined;
    if (!final && code !== 'offline' && !this.#socket.canSend) this.connectRefusal.value = code;
    this.chat.markRefused();
    this.history.dropPlays();
    if (final && seat && (code === 'bad-credentials' || code === 'seat-not-found')) {
      this.showRefusal(code);
      const other = this.#options.onSeatRefused?.(seat);
      // Somebody who was removed does not stay on to watch.
      if (refusal.problem?.code === REMOVED.problem.code && !other) this.refusal.value = refusal;
      else this.takeSeat(other);
    } else if (code !== 'match-over') {
      // `match-over` would only hide the result, which says the same thing better.
      this.refusal.value = refusal;
    }
  }
}
