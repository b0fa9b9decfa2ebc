// Keeps the browsers that hold a match's seats up to date. It listens to the room, so a device that
// is down or slow never fails or delays a change to the match.

import type { PlayerID } from 'boardgame.io';
import type { MatchSummary } from '../../../protocol/device';
import { RETRY_MS } from '../../backoff';
import { logError } from '../../log';
import { expiryOf } from '../../match/core/expiry';
import { statusOf, type MatchState } from '../../match/core/model';
import { endsMatch, type CommitEvent, type PresenceEvent } from '../../match/runtime/events';
import { TaskQueue } from '../../match/runtime/queue';
import type { Room } from '../../match/runtime/room';
import { withTimeout } from '../../rpc';
import { TokenBucket } from '../../token-bucket';
import { findLink, linksOf, newsIn, summaryAt, type LinkedSeat } from './links';
import { deviceStub, saysTheSame, type SeatReport } from './object';

/** The devices whose last report failed. Stored, so that it outlasts the object's memory. */
interface OwedReports {
  deviceIDs: string[];
  failures: number;
}

const OWED_KEY = 'owed-reports-v1';

/** Bounds the calls that a retry makes, however many devices have failed. */
const MAX_OWED = 16;

/** After this many tries from the alarm, an owed report goes only with the match's next one. */
export const MAX_RETRIES = 3;

/** How often a match reports that a page came into view. One that flickers then stays absent. */
const ARRIVALS_PER_MINUTE = 20;

export class DeviceReporter {
  readonly #room: Room;
  readonly #kv: SyncKvStorage;
  readonly #devices: DurableObjectNamespace;
  readonly #queue = new TaskQueue();
  readonly #arrivals = TokenBucket.perMinute(ARRIVALS_PER_MINUTE);
  /** The devices of the round that is queued and has not started. Further changes join it. */
  readonly #queued = new Set<string>();
  /** What each device is known to hold. */
  readonly #told = new Map<string, MatchSummary>();
  #latest = Promise.resolve();

  constructor(room: Room, kv: SyncKvStorage, devices: DurableObjectNamespace) {
    this.#room = room;
    this.#kv = kv;
    this.#devices = devices;
    room.onCommit((event) => this.report(this.#changedBy(event)));
    room.attendance.onPresence((event) => this.report(this.#movedBy(event)));
  }

  /** Queues reports. Each reads the match only when it starts, so none overtakes a newer one. */
  report(links: Pick<LinkedSeat, 'deviceID'>[]): Promise<void> | undefined {
    if (links.length === 0) return undefined;
    if (this.#queued.size === 0) this.#latest = this.#queue.run(() => this.#sendQueued());
    for (const { deviceID } of links) this.#queued.add(deviceID);
    return this.#latest;
  }

  /** The alarm's handler calls this. */
  async retry(): Promise<void> {
    const owed = this.#kv.get<OwedReports>(OWED_KEY);
    if (!owed || owed.failures > MAX_RETRIES) return;
    await this.report(owed.deviceIDs.map((deviceID) => ({ deviceID })));
  }

  /** The links that a commit made or removed, and those of the seats for which it is news. */
  #changedBy(event: CommitEvent): LinkedSeat[] {
    const { before, after } = event;
    const links = linksOf(after.header);
    if (!before || (links.length === 0 && before.header === after.header)) return links;
    const presence = this.#room.presence();
    const news = (match: MatchState, seat: PlayerID) => newsIn(summaryAt(match, seat, presence, 0));
    const hasNews = ({ seat }: LinkedSeat) => news(before, seat) !== news(after, seat);
    if (before.header === after.header && !endsMatch(event)) {
      return links.filter((link) => !presence.watching.has(link.seat) && hasNews(link));
    }
    const isNew = ({ deviceID, seat }: LinkedSeat) =>
      findLink(before.header, deviceID)?.seat !== seat;
    const removed = linksOf(before.header).filter(
      ({ deviceID }) => !findLink(after.header, deviceID),
    );
    return [...removed, ...links.filter((link) => isNew(link) || hasNews(link))];
  }

  /**
   * The links of the seat that came or went. Also those of any seat whose socket has gone quiet,
   * which no event announces: it may still have seemed awake when its turn began.
   */
  #movedBy({ seat }: PresenceEvent): LinkedSeat[] {
    const match = this.#room.live;
    if (!match || statusOf(match) === 'over') return [];
    const presence = this.#room.presence();
    const { seats: connected, watching } = presence;
    return linksOf(match.header).filter((link) => {
      if (watching.has(link.seat)) return link.seat === seat && this.#arrivals.take();
      const hasLeft = link.seat === seat || connected.has(link.seat);
      if (!hasLeft) return false;
      const told = this.#told.get(link.deviceID);
      return !told || !saysTheSame(told, summaryAt(match, link.seat, presence, 0));
    });
  }

  async #sendQueued(): Promise<void> {
    const queued = [...this.#queued];
    this.#queued.clear();
    const owed = this.#kv.get<OwedReports>(OWED_KEY);
    const failed: string[] = [];
    const sends = [...new Set([...queued, ...(owed?.deviceIDs ?? [])])].map((deviceID) =>
      this.#send(deviceID).catch((error) => {
        logError('device', this.#room.matchID, error);
        failed.push(deviceID);
      }),
    );
    await Promise.all(sends);
    if (failed.length > 0) this.#owe(failed, (owed?.failures ?? 0) + 1);
    else if (owed) this.#kv.delete(OWED_KEY);
  }

  async #send(deviceID: string): Promise<void> {
    const device = deviceStub(this.#devices, deviceID);
    const report = this.#reportFor(deviceID);
    this.#told.delete(deviceID);
    await withTimeout(
      report ? device.report(report) : device.remove(this.#room.matchID),
      'A device',
    );
    if (report) this.#told.set(deviceID, report.summary);
  }

  /** Nothing if the device holds no seat, or the match is gone. */
  #reportFor(deviceID: string): SeatReport | undefined {
    const room = this.#room;
    const match = room.live;
    const link = match && findLink(match.header, deviceID);
    if (!link) return undefined;
    return {
      summary: summaryAt(match, link.seat, room.presence(), Date.now()),
      sealedCredentials: link.sealedCredentials,
      expiresAt: expiryOf(match, room.settings.limits),
    };
  }

  #owe(deviceIDs: string[], failures: number): void {
    // A deleted match must leave nothing behind. Its entries expire on the devices by themselves.
    if (!this.#room.live) return;
    this.#kv.put(OWED_KEY, {
      deviceIDs: deviceIDs.slice(0, MAX_OWED),
      failures,
    } satisfies OwedReports);
    if (failures <= MAX_RETRIES) this.#room.scheduleAlarmBy(Date.now() + RETRY_MS);
  }
}
