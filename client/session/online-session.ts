import { batch, signal } from '@preact/signals';
import type { LogEntry, PlayerID } from 'boardgame.io';
import { hasSecrets } from '../../games/secrets';
import { seatsToMove, type TableGame } from '../../games/traits';
import { lastEntries } from '../../protocol/frames';
import { mayAct } from '../../protocol/permissions';
import { withPlayers, type MatchRecord, type Step } from '../../protocol/record';
import type { Refusal, RefusalCode } from '../../protocol/refusals';
import {
  awaitedAt,
  isLive,
  outOf,
  playerAt,
  runningSince,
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
import { hasPluginState, makePredictor, type Viewer } from './engine';
import { History, type HistoryStep } from './history';
import { IntentSharing } from './intent-sharing';
import { reconcile, type Snapshot } from './reconcile';
import { fromRecordSteps } from './record-steps';
import type { SeatAction, Session, SessionPlayer, SessionRefusal } from './session';

/** The wait before each attempt to fetch the steps that were missed. */
const RECORD_DELAYS_MS = [0, 1000, 3000];

/** The share of a player's running clock that showing the moves they missed may use up. */
const MISSED_MOVES_SHARE = 0.25;

/** More plays than this are not one gesture, such as a move and the end of the turn. */
const MAX_WAITING_PLAYS = 20;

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
  /** The record in a seat's own view, for the replay of a game with secrets. */
  fetchSeatRecord?(seat: SeatKey): Promise<MatchRecord>;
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
  readonly refusal = signal<SessionRefusal | undefined>(undefined);
  /** Why the host turned away the latest try to connect, until one succeeds. */
  readonly connectRefusal = signal<RefusalCode | undefined>(undefined);
  /** The id of the state that a sync brought, if it lacked the play that was on its way before. */
  readonly unplayedAt = signal<number | undefined>(undefined);
  readonly chat = new ChatLog((frame) => this.#socket.trySend(frame));

  readonly #options: OnlineSessionOptions;
  readonly #socket: MatchSocket;
  readonly #predict;
  /** Whether the history ends in the host's state, with no move on its way and none missing. */
  readonly #inStep = signal(false);
  /** Present while missed steps are being fetched. Aborting it gives that up. */
  #catchingUp?: AbortController;
  /** The last action sent, until the host has answered it. */
  #unanswered?: string;
  /** The play that is on its way to the host, and then those that wait for its answer. */
  #plays: SeatAction[] = [];
  /** The play that was on its way when the socket was lost, with the state that it was made in. */
  #inDoubt?: SeatAction & { stateID: number };
  /** The seat that the socket's state was sent to. It lags behind `seat` until the next sync. */
  #syncedSeat?: PlayerID;
  readonly #intents: IntentSharing;
  /** The speed of bots that the host has from this socket. */
  #toldSpeed = 1;
  readonly #stopTellingSpeed: () => void;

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
      onSync: ({ chat, state, log }) => {
        this.#settleDoubt({ state, log });
        this.#syncedSeat = this.seat.value?.playerID;
        this.#plays = [];
        this.#intents.noteSync(state._stateID);
        this.chat.receive(chat);
        if (this.seat.value) this.chat.resend();
        void this.#catchUp();
        this.#intents.resend();
      },
      onState: (confirmed) => this.#handleState(confirmed),
      onTable: (changed) => {
        this.#unanswered = undefined;
        this.table.value = changed;
      },
      onChat: (line) => this.chat.receive([line]),
      onIntent: (seat, values) => this.#intents.receive(seat, values),
      onRefusal: (refusal) => this.#handleRefusal(refusal),
      onConnection: (state) => this.#handleConnection(state),
    });
    this.#stopTellingSpeed = this.cursor.botSpeed.subscribe(() => this.#tellSpeed());
    this.#intents = new IntentSharing(this, this.#socket);
    this.#showMissed();
  }

  get mySeats(): PlayerID[] {
    return this.seat.value ? [this.seat.value.playerID] : [];
  }

  /** A page opens with the spectator's record. A board must not take that for a seat's view. */
  get viewer(): Viewer {
    return (hasSecrets(this.game) ? this.cursor.shown.value.viewer : this.mySeats[0]) ?? null;
  }

  get awaited(): PlayerID[] {
    return awaitedAt(this.table.value);
  }

  /** A player may not take their running match elsewhere, where an engine would answer it. */
  get knowsAll(): boolean {
    const isPlaying = this.seat.value !== undefined && this.table.value.status !== 'over';
    return !hasSecrets(this.game) && !isPlaying;
  }

  get ready(): boolean {
    const playing = this.table.value.status === 'playing';
    return playing && this.connection.value === 'open' && this.#inStep.value;
  }

  get intent(): Intent | undefined {
    return this.#intents.shown;
  }

  /** The replay and a result show those who played them. Otherwise, those who are seated now. */
  get players(): SessionPlayer[] {
    const table = this.table.value;
    const { step, lookingBack, lastRevealed } = this.cursor;
    const online = this.connection.value === 'open';
    const over = lastRevealed.value.ctx.gameover !== undefined;
    const shownID = over || lookingBack.value ? step.value.stateID : Infinity;
    return table.seats.map(({ id, connected }) => {
      const out = outOf(table, id);
      if (out && shownID > out.after) {
        const person = playerAt(table, id, out.after).name;
        const { bot, reason } = out;
        return bot === undefined
          ? { name: person, out: reason }
          : { bot, replaces: person, out: reason };
      }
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
    this.#intents.stop();
    this.#stopTellingSpeed();
    this.cursor.stop();
  }

  /** Connects again as this seat, or without one as a spectator. */
  takeSeat(seat: SeatKey | undefined): void {
    const wasWatching = this.seat.value === undefined;
    this.seat.value = seat;
    if (wasWatching) this.#showMissed();
    this.start();
  }

  /** Plays go one at a time, since each must name the state that the one before it led to. */
  play(action: SeatAction): void {
    if (this.#plays.length >= MAX_WAITING_PLAYS) return;
    this.unplayedAt.value = undefined;
    if (this.#plays.push(action) === 1) this.#send(action);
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
    const seat = this.#syncedSeat;
    const viewer = seat !== undefined && this.#isAllSeenBy(seat) ? seat : null;
    return {
      ...this.#options.record,
      players,
      ...(hasSecrets(this.game) && { viewer }),
      steps: steps.map(({ move, redact, standIn, player, G, ctx, plugins }) => ({
        move,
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

  #isAllSeenBy(seat: PlayerID): boolean {
    return this.history.steps.value.every(({ viewer }) => viewer === seat);
  }

  /** Sends a play for the host to judge, and meanwhile shows what will probably come of it. */
  #send(action: SeatAction): void {
    const { playerID: _playerID, ...play } = action;
    // While missed steps are fetched, the player has not seen the host's state.
    const state = this.#catchingUp ? undefined : this.#socket.confirmed?.state;
    this.#socket.play({ ...play, stateID: state?._stateID ?? this.history.latest.value.stateID });
    if (!state || !this.#inStep.value) return;
    batch(() => {
      this.#inStep.value = false;
      const predicted = action.type === 'move' && this.#predict(state, action);
      if (predicted) this.history.put({ ...predicted, viewer: this.#syncedSeat });
    });
  }

  /** The host waits for each move to play out before a bot's next, so it must know the speed. */
  #tellSpeed(): void {
    const speed = this.cursor.botSpeed.value;
    if (speed === this.#toldSpeed || !this.seat.value) return;
    if (this.#socket.trySend({ type: 'pace', speed })) this.#toldSpeed = speed;
  }

  #handleState({ state, log }: Snapshot): void {
    this.#intents.noteState(state._stateID);
    const [sent, ...waiting] = this.#plays;
    // Where several seats are active, another's move may come before the answer to this one's.
    const { action } = lastEntries(log, state).at(0) ?? {};
    const mover = action?.type === 'MAKE_MOVE' ? action.payload.playerID : undefined;
    // The log does not say who sent an event.
    const isOthers = mover === undefined ? sent?.type === 'move' : mover !== this.#syncedSeat;
    if (sent && isOthers && seatsToMove(state.ctx).includes(sent.playerID)) {
      return this.#showConfirmed();
    }

    this.#plays = [];
    batch(() => {
      this.#showConfirmed();
      const active = seatsToMove(state.ctx);
      for (const next of waiting) if (active.includes(next.playerID)) this.play(next);
    });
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
      this.#tellSpeed();
      return;
    }
    this.#toldSpeed = 1;
    // A move that was on its way is shown again only if the host turns out to have it.
    const stateID = this.#socket.confirmed?.state._stateID;
    if (this.#plays[0] && stateID !== undefined) this.#inDoubt = { ...this.#plays[0], stateID };
    this.#plays = [];
    this.#showConfirmed();
    this.#catchingUp?.abort();
  }

  #settleDoubt({ state, log }: Pick<Snapshot, 'state' | 'log'>): void {
    const sent = this.#inDoubt;
    if (!sent) return;
    this.#inDoubt = undefined;
    // The log does not say who sent an event.
    const isSent = ({ action }: LogEntry): boolean =>
      sent.type !== 'move' ||
      (action.type === 'MAKE_MOVE' && action.payload.playerID === sent.playerID);
    const wasPlayed = log.some((entry) => entry._stateID >= sent.stateID && isSent(entry));
    if (!wasPlayed) this.unplayedAt.value = state._stateID;
  }

  #handleRefusal(refusal: Refusal): void {
    const { code, final } = refusal;
    const seat = this.seat.value;
    this.#unanswered = undefined;
    this.#plays = [];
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
    if (!this.#socket.confirmed || this.#catchingUp) return;
    this.#show(this.#reconcile(this.history.steps.value).steps);
  }

  #reconcile(...sources: (readonly HistoryStep[])[]): ReturnType<typeof reconcile> {
    return reconcile(this.#socket.confirmed!, sources, this.#syncedSeat);
  }

  /**
   * Brings the history up to a sync. Steps that this page has missed are fetched with the record.
   * If that keeps failing, play goes on without them, and the next sync tries again.
   */
  async #catchUp(): Promise<void> {
    this.#catchingUp?.abort();
    const { signal: cancelled } = (this.#catchingUp = new AbortController());
    const reconcileWith = (...fetched: HistoryStep[][]) =>
      this.#reconcile(this.history.steps.value, ...fetched);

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
    await this.#fetchOwnViews();
  }

  /**
   * Replaces the steps that came in a spectator's view by the seat's own. Play does not wait for it,
   * and it is tried once for each sync.
   */
  async #fetchOwnViews(): Promise<void> {
    const seat = this.seat.value;
    if (!seat || !hasSecrets(this.game) || this.#isAllSeenBy(seat.playerID)) return;
    const synced = this.#socket.confirmed!.initialState;
    const record = await this.#options.fetchSeatRecord?.(seat).catch(() => undefined);
    // After another sync, a takeback may have put other steps under the same ids.
    if (!record || this.#socket.confirmed!.initialState !== synced || this.#catchingUp) return;
    const own = fromRecordSteps(record.steps, seat.playerID);
    this.#show(this.#reconcile(own, this.history.steps.value).steps);
  }

  #show(steps: HistoryStep[]): void {
    batch(() => {
      this.history.replace(steps);
      this.#inStep.value = this.#plays.length === 0;
    });
  }
}
