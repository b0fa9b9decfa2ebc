import { batch, signal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import type { TableGame } from '../../games/traits';
import { mayAct } from '../../protocol/permissions';
import { withPlayers, type MatchRecord, type Step } from '../../protocol/record';
import type { Refusal, RefusalCode } from '../../protocol/refusals';
import {
  isLive,
  playerAt,
  sideOf,
  timeLeftMs,
  type SeatKey,
  type Table,
  type TableAction,
} from '../../protocol/table';
import type { SocketSettings } from '../transport/heartbeat-socket';
import { MatchSocket, type ConnectionState } from '../transport/match-socket';
import { ChatLog } from './chat-log';
import { Cursor, type Follower } from './cursor';
import { makePredictor, type GameAction } from './engine';
import { History, type HistoryStep } from './history';
import { reconcile } from './reconcile';
import { fromRecordSteps } from './record-steps';
import type { Session, SessionPlayer, Snapshot } from './session';

/** The wait before each attempt to fetch the steps that were missed. */
const RECORD_DELAYS_MS = [0, 1000, 3000];

/** The share of a player's running clock that showing the moves they missed may use up. */
const MISSED_MOVES_SHARE = 0.25;

export interface OnlineSessionOptions {
  game: TableGame;
  /** The table and the record as they were fetched, to show until the socket has synced. */
  table: Table;
  record: MatchRecord;
  /** Without one, the session watches. */
  seat?: SeatKey;
  /** The id of the last state that this player has seen. The moves after it are played out. */
  seenID?: number;
  socket: SocketSettings;
  fetchRecord(): Promise<MatchRecord>;
  /** Called when the host refuses a seat's credentials. Returns another seat to try, if any. */
  onSeatRefused?(seat: SeatKey): SeatKey | undefined;
}

/** A match on the host, for a player or a spectator. */
export class OnlineSession implements Session {
  readonly game: TableGame;
  readonly history: History;
  readonly cursor: Cursor;
  readonly table;
  readonly seat;
  readonly connection = signal<ConnectionState>('connecting');
  /** The latest refusal. It is a new object each time, also for the same code. */
  readonly refusal = signal<Pick<Refusal, 'code' | 'final'> | undefined>(undefined);
  /** Why the host turned away the latest try to connect, until one succeeds. */
  readonly connectRefusal = signal<RefusalCode | undefined>(undefined);
  readonly chat = new ChatLog((frame) => {
    if (this.#socket.canSend) this.#socket.send(frame);
  });

  readonly #options: OnlineSessionOptions;
  readonly #socket: MatchSocket;
  readonly #predict;
  /** Whether the history ends in the host's state, with no move on its way and none missing. */
  readonly #inStep = signal(false);
  /** Present while missed steps are being fetched. Aborting it gives that up. */
  #catchingUp?: AbortController;
  /** The last action sent, until the host has answered it. */
  #unanswered?: string;

  constructor(options: OnlineSessionOptions) {
    const { game, table, record, seat } = options;
    this.#options = options;
    this.#predict = makePredictor(game);
    this.game = game;
    this.table = signal(table);
    this.seat = signal(seat);
    this.history = new History(fromRecordSteps(record.steps));
    this.cursor = new Cursor(this.history, {
      traits: game.table,
      isBot: (id) => this.table.value.seats[Number(id)].bot !== undefined,
      follower: () => this.#follower(),
    });
    this.#socket = new MatchSocket(options.socket, {
      onSync: ({ chat }) => {
        this.chat.receive(chat);
        if (this.seat.value) this.chat.resend();
        void this.#catchUp();
      },
      onState: () => this.#showConfirmed(),
      onTable: (changed) => {
        this.#unanswered = undefined;
        this.table.value = changed;
      },
      onChat: (line) => this.chat.receive([line]),
      onRefusal: (refusal) => this.#handleRefusal(refusal),
      onConnection: (state) => this.#handleConnection(state),
    });
    this.#showMissed();
  }

  get mySeats(): PlayerID[] {
    return this.seat.value ? [this.seat.value.playerID] : [];
  }

  get ready(): boolean {
    const playing = this.table.value.status === 'playing';
    return playing && this.connection.value === 'open' && this.#inStep.value;
  }

  /** The replay and a result show those who played them. Otherwise, those who are seated now. */
  get players(): SessionPlayer[] {
    const table = this.table.value;
    const { step, lookingBack, lastRevealed } = this.cursor;
    const online = this.connection.value === 'open';
    const over = lastRevealed.value.ctx.gameover !== undefined;
    const shownID = over || lookingBack.value ? step.value.stateID : Infinity;
    return table.seats.map(({ id, connected }) => {
      const { name, bot } = playerAt(table, id, shownID);
      const former = table.former?.filter(({ seat }) => seat === id) ?? [];
      const replaces = former.findLast(({ until }) => until < shownID)?.name;
      if (bot !== undefined) return { bot, replaces };
      // The result of a seat that nobody took over belongs to the one who left it.
      if (name === undefined && over && replaces !== undefined)
        return { name: replaces, left: true };
      if (name === undefined) return { free: true, replaces };
      if (former.some(({ until }) => shownID <= until)) return { name, replaces, left: true };
      // After the match it still matters who has stayed, but nobody is marked as away.
      return { name, replaces, connected: online && (connected || !over) ? connected : undefined };
    });
  }

  /** Connects at once, in place of any socket or any wait for the next try. */
  start(): void {
    this.connectRefusal.value = undefined;
    this.#socket.open(this.table.value.matchID, { game: this.game.name, ...this.seat.value });
  }

  stop(): void {
    this.#socket.close();
    this.cursor.stop();
  }

  /** Connects again as this seat, or without one as a spectator. */
  takeSeat(seat: SeatKey | undefined): void {
    const wasWatching = this.seat.value === undefined;
    this.seat.value = seat;
    if (wasWatching) this.#showMissed();
    this.start();
  }

  /** Sends the action for the host to judge, and meanwhile shows what will probably come of it. */
  play(action: GameAction): void {
    const { type, name, args } = action;
    const state = this.#socket.confirmed?.state;
    this.#socket.play({ type, name, args, stateID: state?._stateID ?? 0 });
    if (!state || !this.#inStep.value) return;
    batch(() => {
      this.#inStep.value = false;
      const predicted = this.#predict(state, action);
      if (predicted) this.history.put(predicted);
    });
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
    this.#socket.act(action);
  }

  serverNow(): number {
    return this.#socket.serverNow();
  }

  /** Shows a refusal that came by HTTP in the same way as one from the socket. */
  showRefusal(code: RefusalCode): void {
    this.refusal.value = { code, final: false };
  }

  /** The host has already taken out what this seat may not see. */
  visible(step: Step): Step {
    return step;
  }

  /** Like the host's record, it has no plugin state: a seat knows too little of it to play on. */
  record(): MatchRecord {
    const { players, steps } = withPlayers(this.history.steps.value, this.table.value);
    return {
      ...this.#options.record,
      players,
      steps: steps.map(({ move, player, G, ctx }) => ({ move, player, G, ctx })),
    };
  }

  snapshot(): Snapshot | undefined {
    return this.#socket.confirmed;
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
    if (clock?.running?.side !== side || !isLive(clock.control))
      return { seat, budgetMs: Infinity };
    const now = this.serverNow();
    const untilRunningMs = Math.max(0, clock.running.since - now);
    return { seat, budgetMs: untilRunningMs + timeLeftMs(clock, side, now) * MISSED_MOVES_SHARE };
  }

  #handleConnection(state: ConnectionState): void {
    this.connection.value = state;
    if (state === 'open') {
      this.connectRefusal.value = undefined;
      return;
    }
    // A move that was on its way is shown again only if the host turns out to have it.
    this.#showConfirmed();
    this.#catchingUp?.abort();
  }

  #handleRefusal(refusal: Refusal): void {
    const { code, final } = refusal;
    const seat = this.seat.value;
    this.#unanswered = undefined;
    if (!final && code !== 'offline' && !this.#socket.canSend) this.connectRefusal.value = code;
    this.chat.markRefused();
    this.#showConfirmed();
    if (final && seat && (code === 'bad-credentials' || code === 'seat-not-found')) {
      this.showRefusal(code);
      this.takeSeat(this.#options.onSeatRefused?.(seat));
    } else if (code !== 'match-over') {
      // `match-over` would only hide the result, which says the same thing better.
      this.refusal.value = refusal;
    }
  }

  /** Makes the history end in the host's state, which drops a move that the host has not taken. */
  #showConfirmed(): void {
    const confirmed = this.#socket.confirmed;
    if (!confirmed || this.#catchingUp) return;
    this.#show(reconcile(confirmed, [this.history.steps.value]).steps);
  }

  /**
   * Brings the history up to a sync. Steps that this page has missed are fetched with the record.
   * If that keeps failing, play goes on without them, and the next sync tries again.
   */
  async #catchUp(): Promise<void> {
    this.#catchingUp?.abort();
    const { signal: cancelled } = (this.#catchingUp = new AbortController());
    const reconcileWith = (...fetched: HistoryStep[][]) =>
      reconcile(this.#socket.confirmed!, [this.history.steps.value, ...fetched]);

    let result = reconcileWith();
    for (const delayMs of RECORD_DELAYS_MS) {
      if (result.whole) break;
      this.#inStep.value = false;
      await new Promise((resolve) => setTimeout(resolve, delayMs));
      if (cancelled.aborted) return;
      const record = await this.#options.fetchRecord().catch(() => undefined);
      if (cancelled.aborted) return;
      result = record ? reconcileWith(fromRecordSteps(record.steps)) : reconcileWith();
    }
    this.#catchingUp = undefined;
    this.#show(result.steps);
  }

  #show(steps: HistoryStep[]): void {
    batch(() => {
      this.history.replace(steps);
      this.#inStep.value = true;
    });
  }
}
