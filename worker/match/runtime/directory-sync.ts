// Keeps a listed match's entry in the directory right. It listens to the room, so a directory that
// is down never fails a change to the match.
//
// A report that is owed is stored as the alarm, which is set in the same write as the change. An
// object that the alarm finds without its memory reports again, whatever happened before.

import { retryAt, RETRY_MS } from '../../backoff';
import { directoryStub, endOfPeriod, type Listing } from '../../directory';
import { logError } from '../../log';
import { withTimeout } from '../../rpc';
import { hashCredentials } from '../../secrets';
import { expiryOf } from '../core/expiry';
import { statusOf, type MatchState, type Presence } from '../core/model';
import { lobbyMatchOf, openTableOf } from '../core/table';
import { hasVisitsLeft } from './allowances';
import { endsMatch, type CommitEvent } from './events';
import { TaskQueue } from './queue';
import type { Room } from './room';

/** The bounds on the wait between two checks that those listed as connected still are. */
const CHECK_MS = { least: 30_000, mostWhileOpen: 15 * 60_000 };

/** When somebody last sat down, connected or left. */
function lastArrivalOf({ header }: MatchState, { seats }: Presence): number {
  return Math.max(
    header.activeAt,
    ...seats.values(),
    ...header.seats.map(({ leftAt = 0 }) => leftAt),
  );
}

export class DirectorySync {
  readonly #room: Room;
  readonly #queue = new TaskQueue();
  /** The report that is queued and has not started. Further changes join it. */
  #queued: Promise<boolean> | undefined;
  #latest = Promise.resolve(true);
  /** The listing that the directory is known to hold, as JSON. */
  #reported: string | undefined;
  #overShare = false;
  /** When the alarm is to report next. A new object cannot know what it owes, so that is at once. */
  #dueAt = 0;

  constructor(room: Room) {
    this.#room = room;
    room.onCommit((event) => this.#handleCommit(event));
    room.attendance.onPresence(() => {
      const match = room.live;
      if (match && !match.header.unlisted && statusOf(match) !== 'over') this.#reportChange();
    });
  }

  /** Queues a report. It reads the match only when it starts, so a burst of changes is one call. */
  report(): Promise<boolean> {
    if (this.#room.identity?.unlisted !== false) return Promise.resolve(true);
    this.#latest = this.#queued ??= this.#queue.run(() => {
      this.#queued = undefined;
      return this.#send();
    });
    return this.#latest;
  }

  /** Waits for the latest report, and tells whether the directory took it. */
  flush(): Promise<boolean> {
    return this.#latest;
  }

  /** The alarm's handler calls this. */
  async reportIfDue(): Promise<void> {
    if (Date.now() >= this.#dueAt) await this.report();
    else this.#room.scheduleAlarmBy(this.#dueAt);
  }

  #handleCommit(event: CommitEvent): void {
    const { before, after } = event;
    if (after.header.unlisted) return;
    if (!before || before.header !== after.header || endsMatch(event)) return this.#reportChange();
    // The one directory could not take every move, so it is told of the first in each period.
    if (after.step.at < (this.#movesUntil(before) ?? 0)) return;
    // While somebody is listed as connected, the check on them also makes good a lost report.
    if (this.#listedPresence(after).seats.size > 0) void this.report();
    else this.#reportChange();
  }

  #reportChange(): void {
    this.#dueAt = Date.now() + RETRY_MS;
    this.#room.scheduleAlarmBy(this.#dueAt);
    void this.report();
  }

  /** Nobody in a finished match, and no seat that has used up its visits: neither is reported again. */
  #listedPresence(match: MatchState): Presence {
    const { limits } = this.#room.settings;
    const presence = this.#room.presence();
    const isListed = ([seat]: [string, number]) =>
      statusOf(match) !== 'over' && hasVisitsLeft(match.header, seat, limits);
    return {
      seats: new Map([...presence.seats].filter(isListed)),
      watching: new Set(),
      spectators: 0,
    };
  }

  /** The end of the period of the last move, if the match is being played. */
  #movesUntil(match: MatchState): number | undefined {
    const { step } = match;
    const isBeingPlayed =
      step.state._stateID > 0 && statusOf(match) !== 'over' && this.#room.presence().seats.size > 0;
    return isBeingPlayed ? endOfPeriod(step.at) : undefined;
  }

  async #listingOf(match: MatchState): Promise<Listing> {
    const { limits } = this.#room.settings;
    const presence = this.#listedPresence(match);
    const open = openTableOf(match, presence);
    const listing = {
      match: lobbyMatchOf(match, presence),
      movesUntil: this.#movesUntil(match),
      open,
    };
    if (!open) return listing;
    const [{ address }] = this.#room.attendance.connections.of(match.header.maker);
    const owner = (await hashCredentials(address))!;
    const opening = { until: expiryOf(match, limits), owner, share: limits.openTablesPerAddress };
    return { ...listing, opening };
  }

  /**
   * A crash drops sockets without an event, so a match that lists anybody as connected checks on
   * them. It waits half as long as they have been there, so that a long stay costs few checks.
   */
  #nextCheckAt(match: MatchState, { open }: Listing): number {
    const presence = this.#listedPresence(match);
    if (presence.seats.size === 0) return Infinity;
    const waitMs = Math.max((Date.now() - lastArrivalOf(match, presence)) / 2, CHECK_MS.least);
    return Date.now() + Math.min(waitMs, open ? CHECK_MS.mostWhileOpen : Infinity);
  }

  /** A match that has expired, or that this host cannot read, is taken out of the directory. */
  async #send(): Promise<boolean> {
    const room = this.#room;
    const match = room.isReadable ? room.live : undefined;
    try {
      if (match) await this.#put(match);
      else await this.#remove();
      return true;
    } catch (error) {
      logError('list', room.matchID, error);
      // Without a match, the caller is the alarm's handler, which tries again by itself.
      if (match) {
        const changedAt = Math.max(match.step.at, lastArrivalOf(match, room.presence()));
        this.#scheduleReport(retryAt(changedAt, Date.now()));
      }
      return false;
    }
  }

  async #put(match: MatchState): Promise<void> {
    const room = this.#room;
    const listing = await this.#listingOf(match);
    const json = JSON.stringify(listing);
    // A table that was over its address's share asks again, since another may have closed.
    if (json !== this.#reported || this.#overShare) {
      this.#reported = undefined;
      const result = await withTimeout(
        directoryStub(room.settings.env).put(listing),
        'The directory',
      );
      this.#reported = json;
      this.#noteShare(match, result?.overShare ?? false);
    }
    if (!this.#queued) this.#scheduleReport(this.#nextCheckAt(match, listing));
  }

  async #remove(): Promise<void> {
    const room = this.#room;
    this.#reported = undefined;
    this.#dueAt = 0;
    await withTimeout(directoryStub(room.settings.env).remove(room.matchID), 'The directory');
  }

  #noteShare({ header }: MatchState, overShare: boolean): void {
    if (overShare && !this.#overShare) {
      const { openTablesPerAddress } = this.#room.settings.limits;
      const message = `One address may have ${openTablesPerAddress} open tables. This is not among them`;
      this.#room.attendance.tell({ code: 'too-many-tables', message }, header.maker);
    }
    this.#overShare = overShare;
  }

  #scheduleReport(time: number): void {
    this.#dueAt = time;
    this.#room.scheduleAlarmBy(time);
  }
}
