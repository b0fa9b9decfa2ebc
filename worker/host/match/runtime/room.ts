// A match with its storage, connections and alarm. Every change to a match goes through its room,
// in one order: work it out (../core), store it, send it, announce it to the listeners.

import type { PlayerID } from 'boardgame.io';
import type { Play } from '../../../../protocol/frames';
import { serialQueue } from '../../../../protocol/queue';
import type { OutSeat, Table } from '../../../../protocol/table';
import type { CommitCause, Listener } from '../../extension';
import type { HostedGame } from '../../hosted-game';
import { logError, logGameError, logOnce, withGameLogging } from '../../log';
import { matchNotFound, Refused } from '../../refused';
import { randomText } from '../../secrets';
import { requireGame, type Settings } from '../../settings';
import { playedAt } from '../core/clock';
import { leaveMoveFor } from '../core/dropouts';
import { endFullMatch } from '../core/endings';
import { syncFrames, updateFrames, type FrameSource } from '../core/frames';
import {
  standingOf,
  type MatchChange,
  type MatchHeader,
  type MatchState,
  type StepReader,
  type StoredHistory,
  type StoredStep,
} from '../core/model';
import { applyPlay, type PlayRequest } from '../core/play';
import { expiryOf } from '../core/schedule';
import { newMatch, type MatchOptions } from '../core/setup';
import { refusalIfFull } from '../core/size';
import { tableOf } from '../core/table';
import { chargeCommit } from './allowances';
import { Chat } from './chat';
import type { Connection } from './connection';
import type { Connections } from './connections';
import { Listeners, type CommitEvent } from './events';
import { Outbox } from './outbox';
import { Presence } from './presence';
import { Scheduler } from './scheduler';
import { Store, type MatchIdentity } from './store';
import { Timekeeper } from './timekeeper';

function logNonJson(matchID: string, move: string, warning: string): void {
  logOnce('not-json', matchID, warning, { move, path: warning.split(' is ')[0] });
}

export class Room {
  readonly settings: Settings;
  readonly presence: Presence;
  readonly connections: Connections;
  readonly outbox: Outbox;
  readonly scheduler: Scheduler;
  readonly chat: Chat;
  /** For a change that awaits a hook or another object, during which other events are handled. */
  readonly inOrder = serialQueue();
  readonly readStep: StepReader = (stateID) => this.#store.step(stateID);
  readonly #objectName: string | undefined;
  readonly #store: Store;
  readonly #timekeeper: Timekeeper;
  readonly #commitListeners = new Listeners<CommitEvent>();
  #match: MatchState | undefined;
  #isBeingDeleted = false;

  constructor(ctx: DurableObjectState, settings: Settings) {
    this.settings = settings;
    this.#objectName = ctx.id.name;
    this.#store = new Store(ctx.storage);
    this.presence = new Presence(this, ctx);
    this.connections = this.presence.connections;
    this.outbox = new Outbox(this, ctx.storage.kv);
    this.scheduler = new Scheduler(this, ctx);
    this.chat = new Chat(this, this.#store);
    this.#timekeeper = new Timekeeper(this);
  }

  /** Listeners live in memory, so add them whenever the object is constructed. */
  onCommit(listener: Listener<CommitEvent>): void {
    this.#commitListeners.add(listener);
  }

  // Reading. None of these changes the match.

  /** The runtime does not always tell an object its name when an alarm or a socket wakes it. */
  get matchID(): string {
    const known = this.#match?.header.matchID ?? this.#objectName;
    return known ?? this.identity?.matchID ?? this.outbox.store.matchID ?? '';
  }

  /** Nothing if there is no match. It can be read even of a match that this host cannot. */
  get identity(): MatchIdentity | undefined {
    return this.#match?.header ?? this.#store.identity();
  }

  /** False if the match's game is gone from the host, or its format is newer than the host's. */
  get isReadable(): boolean {
    try {
      return this.stored !== undefined;
    } catch {
      return false;
    }
  }

  /** When the match expires, by its rows alone. Nothing if those cannot be read. */
  get storedExpiry(): number | undefined {
    try {
      const rows = this.#match ?? this.#store.open();
      return rows && expiryOf(rows, this.settings.limits);
    } catch {
      return undefined;
    }
  }

  /** The match, even if it has expired and waits to be deleted. */
  get stored(): MatchState | undefined {
    if (this.#match) return this.#match;
    const rows = this.#store.open();
    if (!rows) return undefined;
    return (this.#match = { game: requireGame(this.settings, rows.header.gameName), ...rows });
  }

  /** The match, unless it has expired. */
  get live(): MatchState | undefined {
    const match = this.#isBeingDeleted ? undefined : this.stored;
    return match && Date.now() < expiryOf(match, this.settings.limits) ? match : undefined;
  }

  /** The live match. Throws `Refused` if there is none, or if it is not of the game named. */
  requireMatch(gameName?: string): MatchState {
    const match = this.live;
    if (match && (gameName ?? match.game.name) === match.game.name) return match;
    throw matchNotFound(this.matchID);
  }

  table(): Table {
    return tableOf(this.requireMatch(), this.connections.presence());
  }

  /** The match's past, for a reader that may be slow. */
  history(): StoredHistory {
    return { logByRow: this.#store.logByRow(), read: this.#store.stepReader() };
  }

  /** The whole match, for a client that has just connected or has to start again. */
  syncFrames(): FrameSource {
    const store = this.#store;
    const backlog = { firstStep: store.step(0), log: store.log(), chat: this.chat.lines() };
    return syncFrames(this.stored!, backlog, this.connections.presence(), Date.now());
  }

  /** What each extension has stored for the match, by its name. */
  extensionData(): Record<string, unknown> {
    return this.identity ? this.#store.extensionData() : {};
  }

  // Changing the match.

  /**
   * Acts on any side that has run out of time. An alarm may be a minute late, so each request,
   * frame and alarm calls this before it reads the match, and again after it has awaited anything.
   */
  applyTimeouts(acted?: { seat: PlayerID; at: number }): void {
    this.#timekeeper.applyTimeouts(acted);
  }

  /**
   * On Cloudflare `Date.now()` stands still while code runs, and moves on only after I/O. Await this
   * after long work, or its time is charged to whoever is timed next.
   */
  refreshTime(): Promise<void> {
    return this.#store.sync();
  }

  /** Makes a new match in this empty room. Throws `Refused` if the options do not make one. */
  setUp(matchID: string, options: MatchOptions, fields?: Partial<MatchHeader>): void {
    const { limits } = this.settings;
    const game = requireGame(this.settings, options.gameName);
    const origin = { matchID, seed: randomText(), now: Date.now() };
    const { header, step, warning } = withGameLogging(matchID, () =>
      newMatch(game, options, origin, limits),
    );
    if (warning) logNonJson(matchID, 'setup', warning);
    this.create({ game, header: { ...header, ...fields }, step });
    if (options.follows?.chat.length)
      this.#store.saveChat({ lines: options.follows.chat, counts: {} });
  }

  create(match: MatchState): void {
    if (this.#isBeingDeleted) throw new Refused('unavailable', 'Try again in a moment');
    this.#store.create(match);
    this.#open(match, { type: 'create' });
  }

  /** Makes a match that was played elsewhere. If `steps` or `check` throws, nothing is stored. */
  createWithPast(
    game: HostedGame,
    header: MatchHeader,
    steps: (read: StepReader) => Iterable<StoredStep>,
    check: (match: MatchState, written: Store) => void,
  ): void {
    const step = withGameLogging(header.matchID, () =>
      this.#store.createWithPast(header, steps(this.readStep), (last, written) =>
        check({ game, header, step: last }, written),
      ),
    );
    this.#open({ game, header, step }, { type: 'create', imported: true });
  }

  play(seat: PlayerID, play: Play): void {
    const { limits } = this.settings;
    const now = Date.now();
    const at = playedAt(this.requireMatch(), seat, play, limits, now);
    this.#timekeeper.applyTimeouts({ seat, at });
    try {
      this.#commitPlay({ seat, play, playedAt: at }, now);
    } catch (error) {
      this.#timekeeper.pauseAfterFailure(seat, error);
      throw error;
    }
  }

  /** Makes a play for a seat that is out, or out of time. */
  playFor(seat: PlayerID, play: Play): void {
    const now = Date.now();
    this.#commitPlay({ seat, play, playedAt: now, standIn: true }, now);
  }

  /**
   * Stores a change, sends it to every connection and announces it. If storing throws, nothing has
   * happened. The runtime holds the frames back until the write is on disk.
   */
  commit(wanted: MatchChange, cause: CommitCause, except: Connection[] = []): void {
    if (!wanted.header && !wanted.step) return;
    const header = wanted.header && chargeCommit(wanted.header, cause, this.settings.limits);
    const change = this.#timekeeper.notePresence(header ? { ...wanted, header } : wanted);
    this.presence.flush();
    const before = this.stored!;
    const after = { ...before, ...change };
    const latestID = before.step.state._stateID;
    // An update cannot tell of a takeback or a new deal, so everybody is synced after those.
    const { state } = after.step;
    const rewrites = state._stateID <= latestID && state !== before.step.state;
    // Prepared before the write: a game's `playerView` may throw, and then the move must not stand.
    const sendUpdates = rewrites
      ? undefined
      : this.presence.prepare(updateFrames(before, after, this.connections.presence()), ...except);

    this.#store.save(change, latestID);
    this.#match = after;
    const send = sendUpdates ?? this.presence.prepare(this.syncFrames(), ...except);
    send();
    this.scheduler.update();
    this.#announce({ before, after, cause });
    this.#skipSeats(after.header.out?.slice(before.header.out?.length));
  }

  /** Like chat, this is kept beside the match, and is not a commit. */
  saveExtensionData(name: string, data: unknown): void {
    this.requireMatch();
    this.#store.saveExtensionData({ ...this.extensionData(), [name]: data });
  }

  /** Bookkeeping, not a commit: it is not sent or announced, and holds even if the write fails. */
  amendHeader(header: MatchHeader, { store }: { store: boolean }): void {
    const match = this.stored!;
    this.#match = { ...match, header };
    try {
      if (store) this.#store.save({ header }, match.step.state._stateID);
    } catch (error) {
      logError('note', this.matchID, error);
    }
  }

  /** Tells everybody that the match is gone, and deletes it. Only undelivered debts are kept. */
  async delete(): Promise<void> {
    this.#isBeingDeleted = true;
    this.scheduler.timer.set(Infinity);
    this.presence.disconnectAll({ code: 'match-expired', message: 'The match has been deleted' });
    try {
      await this.outbox.deliverDue(Infinity);
      if (this.outbox.isEmpty) {
        await this.#store.deleteAll();
        this.outbox.store.reset();
        this.scheduler.alarm.markFired();
      } else {
        this.#store.deleteMatch();
        this.scheduler.alarmBy(this.outbox.dueAt);
      }
      this.#match = undefined;
    } finally {
      this.#isBeingDeleted = false;
    }
  }

  /** Whether the match has expired or is being deleted. One that cannot be read has not. */
  get isGone(): boolean {
    return this.#isBeingDeleted || !this.identity || (this.isReadable && !this.live);
  }

  #open(match: MatchState, cause: CommitCause): void {
    this.#match = match;
    this.scheduler.update();
    this.#announce({ after: match, cause });
  }

  #announce(event: CommitEvent): void {
    const { fault } = standingOf(event.after);
    if (fault) logOnce('table', this.matchID, fault);
    this.#commitListeners.emit(event, this.matchID);
  }

  /** Takes seats that have just gone out from the game too, before anybody else can move. */
  #skipSeats(gone: OutSeat[] = []): void {
    for (const out of gone) {
      const play = leaveMoveFor(this.stored!, out);
      try {
        if (play) this.playFor(out.seat, play);
      } catch (error) {
        // The match then ends when the seat's turn comes, as after any fallback that fails.
        logGameError('fallback', this.matchID, error, { seat: out.seat });
      }
    }
  }

  #commitPlay(request: PlayRequest, now: number): void {
    const { limits } = this.settings;
    const match = this.requireMatch();
    const full = refusalIfFull(match, this.#store.size, limits);
    if (full) {
      this.commit(endFullMatch(match, this.#store.log(), now), { type: 'full' });
      throw full;
    }
    const { seat, play } = request;
    const { step, warning } = withGameLogging(this.matchID, () =>
      applyPlay(match, request, this.readStep, now, limits),
    );
    if (warning) logNonJson(this.matchID, 'name' in play ? play.name : play.type, warning);
    this.commit({ step }, { type: 'play', seat, play });
  }
}
