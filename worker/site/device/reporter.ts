// The outbox's destination that keeps the browsers which hold a match's seats up to date.

import type { PlayerID } from 'boardgame.io';
import type { MatchSummary } from '../../../protocol/device';
import { RETRY_MS } from '../../host/backoff';
import { logError } from '../../host/log';
import { DAY_MS, expiryOf } from '../../host/match/core/expiry';
import { statusOf, type MatchState } from '../../host/match/core/model';
import { lastArrivalOf } from '../../host/match/runtime/attendance';
import { endsMatch, type CommitEvent, type PresenceEvent } from '../../host/match/runtime/events';
import type { Delivery, Sender } from '../../host/match/runtime/outbox';
import type { Room } from '../../host/match/runtime/room';
import { TokenBucket } from '../../host/token-bucket';
import { findLink, linksOf, newsIn, summaryAt, type LinkedSeat } from './links';
import { deviceStub, saysTheSame, type SeatReport } from './object';

/** How often a match reports that a page came into view. One that flickers then stays absent. */
const ARRIVALS_PER_MINUTE = 20;

/** Each check costs a row, so the wait for the next is this many times the stay so far. */
const CHECK_GROWTH = 4;

/** The longest wait for a check while moves are being made. */
const MAX_CHECK_MS = 5 * 60_000;

export class DeviceReporter {
  readonly #room: Room;
  readonly #devices: DurableObjectNamespace;
  /** Its keys are the ids of devices. */
  readonly #sender: Sender;
  readonly #arrivals = TokenBucket.perMinute(ARRIVALS_PER_MINUTE);
  /** What each device is known to hold, and to have acted on. */
  readonly #told = new Map<string, MatchSummary>();
  /** The seats whose pages were last closed or hidden, and did not just fall silent. */
  readonly #departed = new Set<PlayerID>();

  constructor(room: Room, devices: DurableObjectNamespace) {
    this.#room = room;
    this.#devices = devices;
    this.#sender = room.outbox.add({
      name: 'devices',
      deliver: (delivery) => this.#deliver(delivery),
      onFailure: (error) => logError('device', room.matchID, error),
      // By then the entry has expired on the device.
      giveUpAfterMs: room.settings.limits.idleDays * DAY_MS,
      outdated: () => this.#outdated().map(({ deviceID }) => deviceID),
      nextCheckAt: () => this.#nextCheckAt(),
    });
    room.onCommit((event) => this.#handleCommit(event));
    room.attendance.onPresence((event) => this.#handlePresence(event));
  }

  /** A player who is looking has the news on the page, so a lost report can wait for their check. */
  report({ deviceID, seat }: LinkedSeat): Promise<boolean> {
    const isWatching = this.#room.presence().watching.has(seat);
    return this.#sender.refresh(deviceID, isWatching ? this.#nextCheckAt() : undefined);
  }

  #handleCommit(event: CommitEvent): void {
    const { before, after } = event;
    if (before && before.header !== after.header) {
      for (const { deviceID } of linksOf(before.header)) {
        // The match no longer names this device, so the debt has to be stored.
        if (!findLink(after.header, deviceID)) void this.#sender.send(deviceID);
      }
    }
    for (const link of this.#changedBy(event)) void this.report(link);
    this.#sender.checkBy(this.#nextCheckAt());
  }

  /** The links that a commit made, and those of the seats for which it is news. */
  #changedBy(event: CommitEvent): LinkedSeat[] {
    const { before, after } = event;
    const links = linksOf(after.header);
    if (!before || links.length === 0) return links;
    const presence = this.#room.presence();
    const news = (match: MatchState, seat: PlayerID) => newsIn(summaryAt(match, seat, presence, 0));
    const hasNews = ({ seat }: LinkedSeat) => news(before, seat) !== news(after, seat);
    if (before.header === after.header && !endsMatch(event)) {
      return links.filter((link) => !presence.watching.has(link.seat) && hasNews(link));
    }
    const isNew = ({ deviceID, seat }: LinkedSeat) =>
      findLink(before.header, deviceID)?.seat !== seat;
    return links.filter((link) => isNew(link) || hasNews(link));
  }

  /**
   * Reports the seat that came or went, and any whose socket has gone quiet. Somebody who comes may
   * be back from a crash, so then the seats without a socket are reported too.
   */
  #handlePresence({ seat }: PresenceEvent): void {
    const match = this.#room.live;
    if (!match || statusOf(match) === 'over') return;
    const { seats: connected, watching } = this.#room.presence();
    const hasCome = watching.has(seat);
    if (hasCome) this.#departed.delete(seat);
    else this.#departed.add(seat);
    const arrived = linksOf(match.header).filter(
      (link) => hasCome && link.seat === seat && this.#arrivals.take(),
    );
    const absent = this.#outdated().filter(
      (link) => hasCome || link.seat === seat || connected.has(link.seat),
    );
    for (const link of [...arrived, ...absent]) void this.report(link);
    this.#sender.checkBy(this.#nextCheckAt());
  }

  /** The links whose devices may lack something. Live play is left out: it is never reported. */
  #outdated(): LinkedSeat[] {
    const room = this.#room;
    if (room.isGone) return linksOf(room.identity ?? { seats: [] });
    if (!room.isReadable) return [];
    const match = room.requireMatch();
    const presence = room.presence();
    return linksOf(match.header).filter(({ deviceID, seat }) => {
      if (statusOf(match) !== 'over' && presence.watching.has(seat)) return false;
      const told = this.#told.get(deviceID);
      return !told || !saysTheSame(told, summaryAt(match, seat, presence, 0));
    });
  }

  /**
   * A crash drops sockets without an event, and a page falls silent without one. So while a linked
   * seat is watching a running match, the match checks that it still is.
   */
  #nextCheckAt(): number {
    const room = this.#room;
    const match = room.isReadable ? room.live : undefined;
    if (!match || statusOf(match) !== 'playing') return Infinity;
    const presence = room.presence();
    const watchers = linksOf(match.header).filter(({ seat }) => presence.watching.has(seat));
    const now = Date.now();
    const waits = watchers.map(({ seat }) => {
      if (room.attendance.connections.hasMissedBeat(seat)) return 0;
      const { flagAt = Infinity, updatedAt } = summaryAt(match, seat, presence, now);
      return Math.min(
        CHECK_GROWTH * (now - lastArrivalOf(match, presence)),
        Math.max(MAX_CHECK_MS, (now - updatedAt) / 2),
        (flagAt - now) / 2,
      );
    });
    return now + Math.max(Math.min(...waits), RETRY_MS);
  }

  async #deliver({ key: deviceID, isCheck }: Delivery<void>): Promise<void> {
    const device = deviceStub(this.#devices, deviceID);
    const report = this.#reportFor(deviceID);
    this.#told.delete(deviceID);
    if (!report) {
      const deleted = this.#room.isGone ? { summary: this.#lastSummaryFor(deviceID) } : undefined;
      return device.remove(this.#room.matchID, deleted);
    }
    // During a deploy, an older device replies with nothing.
    const reply = await device.report(report, isCheck);
    if (reply?.isPushing) this.#sender.checkBy(Date.now() + RETRY_MS);
    else this.#told.set(deviceID, report.summary);
  }

  /** Of a match that is being deleted, in case the report of its ending never arrived. */
  #lastSummaryFor(deviceID: string): MatchSummary | undefined {
    const room = this.#room;
    const match = room.isReadable ? room.stored : undefined;
    const link = match && findLink(match.header, deviceID);
    return link && summaryAt(match, link.seat, room.presence(), Date.now());
  }

  /** Nothing if the device holds no seat, or the match is gone. */
  #reportFor(deviceID: string): SeatReport | undefined {
    const room = this.#room;
    const match = room.live;
    const link = match && findLink(match.header, deviceID);
    if (!link) return undefined;
    const summary = summaryAt(match, link.seat, room.presence(), Date.now());
    // No check follows an ending, so a page that may be asleep is taken to be.
    if (summary.status === 'over' && room.attendance.connections.hasMissedBeat(link.seat)) {
      summary.present = false;
    }
    return {
      summary,
      hasVanished: !summary.present && !this.#departed.has(link.seat),
      sealedCredentials: link.sealedCredentials,
      expiresAt: expiryOf(match, room.settings.limits),
    };
  }
}
