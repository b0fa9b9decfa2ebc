import type { PlayerID } from 'boardgame.io';
import { diff } from '../../../protocol/delta';
import type { Play, ServerFrame, Sync } from '../../../protocol/frames';
import type { Table } from '../../../protocol/table';
import { logError } from '../../log';
import { matchNotFound, Refused, type Grounds } from '../../refused';
import type { Settings } from '../../settings';
import { flagFall } from '../core/actions';
import { Guests, type Guest } from './connections';
import { occupantOf, statusOf, type Change, type Header, type Match, type Step } from '../core/model';
import { stepAfter } from '../core/play';
import { Queue } from './queue';
import { Alarm, expiryOf, nextDueAt } from './alarm';
import { Store } from './store';
import { playersOf, tableOf } from '../core/table';
import { historyFor, looksTheSameToAll, progressFor, type Viewer } from '../core/views';

/** A match with its storage, sockets and alarm. Every change to it passes through here. */
export class Room {
  readonly #name: string | undefined;
  readonly settings: Settings;
  readonly store: Store;
  readonly guests: Guests;
  readonly alarm: Alarm;
  /** Keeps two requests for the next match from making two. */
  readonly sequels = new Queue();
  /** Called after a change that a listing shows. A move is none, unless it ends the match. */
  onNews: () => void = () => {};
  #match: Match | undefined;

  constructor(ctx: DurableObjectState, settings: Settings) {
    this.#name = ctx.id.name;
    this.settings = settings;
    this.store = new Store(ctx.storage);
    this.guests = new Guests(ctx, settings.limits);
    this.alarm = new Alarm(ctx);
  }

  /** The runtime does not always tell an object its name when an alarm or a socket wakes it. */
  get matchID(): string {
    return this.#match?.header.matchID ?? this.#name ?? '';
  }

  /** Also one that has expired and waits to be deleted. */
  get stored(): Match | undefined {
    if (this.#match) return this.#match;
    const rows = this.store.open();
    if (!rows) return undefined;
    const game = this.settings.games.get(rows.header.gameName);
    if (!game) throw new Refused('game-not-found', `Game ${rows.header.gameName} not found`);
    return (this.#match = { game, ...rows });
  }

  get live(): Match | undefined {
    const match = this.stored;
    return match && Date.now() < expiryOf(match, this.settings.limits) ? match : undefined;
  }

  /** The match as of now. An alarm may be late, so a fallen flag is looked for here. */
  current(gameName?: string): Match {
    const match = this.live;
    if (!match || (gameName ?? match.game.name) !== match.game.name) {
      throw matchNotFound(this.matchID);
    }
    const lossOnTime = flagFall(match, Date.now());
    return lossOnTime ? this.commit(lossOnTime) : match;
  }

  readonly readStep = (stateID: number): Step => this.store.step(stateID);

  table(): Table {
    return tableOf(this.current(), this.guests.presence());
  }

  create(match: Match): void {
    this.store.create(match);
    this.#match = match;
    this.schedule();
    this.onNews();
  }

  play(seat: PlayerID, play: Play): void {
    const match = this.current();
    const { movesPerMatch } = this.settings.limits;
    if (match.step.state._stateID >= movesPerMatch) {
      throw new Refused('too-many-moves', `A match may have at most ${movesPerMatch} moves`);
    }
    this.commit({ step: stepAfter(match, seat, play, this.readStep, Date.now()) });
  }

  /**
   * Stores a change and then tells everybody; if storing throws, nothing has happened. The runtime
   * holds the frames back until the write is on disk.
   */
  commit(change: Change): Match {
    const before = this.stored!;
    if (!change.header && !change.step) return before;
    const after = { ...before, ...change };
    const latestID = before.step.state._stateID;
    const rewinds = after.step.state._stateID < latestID;
    // Made first: a game's `playerView` may throw, and then the move must not stand.
    const updates = rewinds ? undefined : this.#updates(before, after);

    this.store.save(change, latestID);
    this.#match = after;
    this.#tell(updates ?? this.#perViewer((viewer) => this.#sync(after, viewer)));
    this.schedule();
    const ended = statusOf(after) === 'over' && statusOf(before) !== 'over';
    if (change.header || ended) this.onNews();
    return after;
  }

  /** Bookkeeping that nobody is told of, and that holds in memory even if it cannot be stored. */
  note(notes: Partial<Header>, { store = true } = {}): void {
    const match = this.stored;
    if (!match) return;
    this.#match = { ...match, header: { ...match.header, ...notes } };
    try {
      if (store) this.store.save({ header: this.#match.header }, match.step.state._stateID);
    } catch (error) {
      logError('note', this.matchID, error);
    }
  }

  schedule(): void {
    if (!this.#match) return;
    const due = nextDueAt(this.#match, this.guests.presence(), this.settings.limits, Date.now());
    this.alarm.ringBy(due);
  }

  welcome(guest: Guest, viewer: Viewer): void {
    const match = this.current();
    this.guests.admit(guest, viewer);
    guest.send(this.#sync(match, viewer));
    this.#presenceChanged(viewer, guest);
    this.schedule();
  }

  seeOff(guest: Guest, grounds?: Grounds, leftAt = Date.now()): void {
    this.guests.dismiss(guest, grounds);
    const { viewer } = guest;
    const match = this.live;
    if (viewer === undefined || !match) return;
    if (viewer !== null && this.guests.of(viewer).length === 0) {
      const occupant = { ...occupantOf(match.header, viewer), leftAt };
      const seats = match.header.seats.with(Number(viewer), occupant);
      this.note({ seats }, { store: statusOf(match) !== 'over' });
    }
    this.#presenceChanged(viewer);
  }

  /** A socket whose other end vanished never closes by itself. */
  dropSilentGuests(): void {
    for (const [guest, heardAt] of this.guests.silent(Date.now())) {
      this.seeOff(guest, undefined, heardAt);
    }
  }

  broadcast(frame: ServerFrame, except?: Guest): void {
    const text = JSON.stringify(frame);
    for (const guest of this.guests.audience()) if (guest !== except) guest.send(text);
  }

  async wipe(): Promise<void> {
    await this.store.wipe();
    this.#match = undefined;
  }

  /** Sent whole, not as a difference: what was last sent is forgotten in hibernation. */
  #presenceChanged(viewer: Viewer, except?: Guest): void {
    const match = this.stored!;
    const presence = this.guests.presence();
    if (viewer === null) {
      return this.broadcast({ type: 'update', table: { spectators: presence.spectators } }, except);
    }
    const players = playersOf(match, presence);
    this.broadcast({ type: 'update', table: [tableOf(match, presence)], players }, except);
    this.onNews();
  }

  #sync(match: Match, viewer: Viewer): Sync {
    const presence = this.guests.presence();
    return {
      type: 'sync',
      ...historyFor(match, this.store, viewer),
      players: playersOf(match, presence),
      table: tableOf(match, presence),
      chat: this.store.chat(),
      now: Date.now(),
    };
  }

  #updates(before: Match, after: Match): Map<Guest, string> {
    const presence = this.guests.presence();
    const reseated = before.header.seats !== after.header.seats;
    const shared = {
      type: 'update',
      table: diff(tableOf(before, presence), tableOf(after, presence)),
      players: reseated ? playersOf(after, presence) : undefined,
    } as const;
    if (before.step === after.step) return this.#perViewer(() => shared, { alike: true });
    return this.#perViewer(
      (viewer) => ({ ...shared, ...progressFor(after.game, before.step, after.step, viewer) }),
      { alike: looksTheSameToAll(after.game, [before.step, after.step]) },
    );
  }

  /** Each distinct frame is made once, however many sockets get it. */
  #perViewer(frameFor: (viewer: Viewer) => ServerFrame, { alike = false } = {}) {
    const texts = new Map<Viewer, string>();
    return new Map(
      this.guests.audience().map((guest) => {
        const viewer = alike ? null : (guest.viewer ?? null);
        if (!texts.has(viewer)) texts.set(viewer, JSON.stringify(frameFor(viewer)));
        return [guest, texts.get(viewer)!];
      }),
    );
  }

  #tell(frames: Map<Guest, string>): void {
    for (const [guest, text] of frames) guest.send(text);
  }
}
