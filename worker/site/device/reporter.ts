// The devices' extension within one match: it links browsers to seats, and keeps them up to date
// through the outbox.
//
// `linkDevice` and `findDevice` are called across a deploy, so they never change: see ../../host/rpc.ts.

import type { PlayerID } from 'boardgame.io';
import type { LinkedMatch, MatchSummary } from '../../../protocol/device';
import type { ChatLine } from '../../../protocol/frames';
import type { Commit, Delivery, PresenceEvent, Sender } from '../../host';
import { RETRY_MS } from '../../host/match/core/schedule';
import { TokenBucket } from '../../host/rates';
import {
  findLink,
  linksOf,
  newsIn,
  summaryAt,
  withLink,
  type DeviceLink,
  type LinkedSeat,
  type MatchWithLinks,
  type Snapshot,
} from './links';
import { deviceStub, saysTheSame, type DeviceEnv } from './object';

/** How often a match reports that a page came into view. One that flickers then stays absent. */
const ARRIVALS_PER_MINUTE = 20;

/** Each check costs a row, so the wait for the next is this many times the stay so far. */
const CHECK_GROWTH = 4;

/** The longest wait for a check while moves are being made. */
const MAX_CHECK_MS = 5 * 60_000;

export class DeviceReporter {
  readonly #match: MatchWithLinks;
  /** Its keys are the ids of devices. */
  readonly #sender: Sender;
  readonly #arrivals = TokenBucket.perMinute(ARRIVALS_PER_MINUTE);
  /** What each device is known to hold, and to have acted on. */
  readonly #told = new Map<string, MatchSummary>();
  /** The seats whose pages were last closed or hidden, and did not just fall silent. */
  readonly #departed = new Set<PlayerID>();

  constructor(match: MatchWithLinks, { DEVICES }: DeviceEnv) {
    this.#match = match;
    this.#sender = match.outbox({
      deliver: async (delivery) => DEVICES && this.#deliver(DEVICES, delivery),
      outdated: () => this.#outdated().map(({ deviceID }) => deviceID),
      nextCheckAt: () => this.#nextCheckAt(),
    });
    match.onCommit((commit) => this.#handleCommit(commit));
    match.onPresence((event) => this.#handlePresence(event));
    match.onChat((line) => this.#handleChat(line));
  }

  /**
   * Checks a seat's credentials, and links a browser to it if one is given. That browser is told
   * of the match even if it was linked before, which makes good any report that was lost.
   */
  async linkDevice(claim: { seat: PlayerID }, link?: DeviceLink): Promise<LinkedMatch> {
    const match = this.#match;
    const seat = await match.authenticate(claim);
    this.#clearUnread(seat);
    if (link) {
      if (findLink(match, link.deviceID)?.seat !== seat) {
        match.saveSeatData(withLink(match, seat, link), seat);
      }
      await this.#report({ ...link, seat });
    }
    const now = match.read();
    return { summary: this.#summary(now, seat), table: now.table };
  }

  findDevice(deviceID: string): LinkedSeat | undefined {
    return findLink(this.#match.read(), deviceID);
  }

  #isWatching(seat: PlayerID): boolean {
    return this.#match.presenceOf(seat).watching;
  }

  #summary(snapshot: Snapshot, seat: PlayerID): MatchSummary {
    const summary = summaryAt(snapshot, seat, this.#isWatching(seat), Date.now());
    return this.#match.load()?.includes(seat) ? { ...summary, unreadChat: true } : summary;
  }

  /** A player who is looking sees the news on the page, so a lost report can wait for the next check. */
  #report({ deviceID, seat }: LinkedSeat): Promise<boolean> {
    return this.#sender.refresh(deviceID, this.#isWatching(seat) ? this.#nextCheckAt() : undefined);
  }

  #handleCommit({ before, after, cause, ended }: Commit<DeviceLink[]>): void {
    const isPlay = cause.type === 'play' && !ended;
    for (const { deviceID } of before && !isPlay ? linksOf(before) : []) {
      // The match no longer names this device, so `outdated` would not find it after a crash.
      if (!findLink(after, deviceID)) void this.#sender.send(deviceID);
    }
    for (const link of linksOf(after)) {
      if (isPlay && this.#isWatching(link.seat)) continue;
      const news = (snapshot: Snapshot) => newsIn(this.#summary(snapshot, link.seat));
      const wasLinked = before && findLink(before, link.deviceID)?.seat === link.seat;
      if (!wasLinked || news(before) !== news(after)) void this.#report(link);
    }
    this.#sender.checkBy(this.#nextCheckAt());
  }

  /** Only the first line that a seat misses is reported, and only one that the site would show. */
  #handleChat({ sender, payload }: ChatLine): void {
    if (typeof payload !== 'string' && !('phrase' in Object(payload))) return;
    const unread = this.#match.load() ?? [];
    const missed = linksOf(this.#match).filter(
      ({ seat }) => seat !== sender && !this.#isWatching(seat) && !unread.includes(seat),
    );
    if (missed.length > 0) this.#match.save([...unread, ...missed.map(({ seat }) => seat)]);
    for (const link of missed) void this.#report(link);
  }

  /** Once a seat has the match in view, its page marks the lines that are new. */
  #clearUnread(seat: PlayerID): void {
    const unread = this.#isWatching(seat) ? this.#match.load() : undefined;
    if (!unread?.includes(seat)) return;
    this.#match.save(unread.filter((other) => other !== seat));
    for (const link of linksOf(this.#match)) if (link.seat === seat) void this.#report(link);
  }

  /**
   * Reports the seat that came or went, and any whose socket has gone quiet. Somebody who comes may
   * be back from a crash, so then the seats without a socket are reported too.
   */
  #handlePresence({ seat }: PresenceEvent): void {
    const match = this.#match;
    if (match.isGone) return;
    this.#clearUnread(seat);
    if (match.read().status === 'over') return;
    const hasCome = this.#isWatching(seat);
    if (hasCome) this.#departed.delete(seat);
    else this.#departed.add(seat);
    const arrived = linksOf(match).filter(
      (link) => hasCome && link.seat === seat && this.#arrivals.take(),
    );
    const absent = this.#outdated().filter(
      (link) => hasCome || link.seat === seat || match.presenceOf(link.seat).connected,
    );
    for (const link of [...arrived, ...absent]) void this.#report(link);
    this.#sender.checkBy(this.#nextCheckAt());
  }

  /** The links whose devices may lack something. Live play is left out: it is never reported. */
  #outdated(): LinkedSeat[] {
    if (this.#match.isGone) return linksOf(this.#match);
    const { stored } = this.#match;
    if (!stored) return [];
    return linksOf(stored).filter(({ deviceID, seat }) => {
      if (stored.status !== 'over' && this.#isWatching(seat)) return false;
      const told = this.#told.get(deviceID);
      return !told || !saysTheSame(told, this.#summary(stored, seat));
    });
  }

  /**
   * A crash drops sockets without an event, and a page falls silent without one. So while a linked
   * seat is watching a running match, the match checks that it still is.
   */
  #nextCheckAt(): number {
    const { stored, isGone } = this.#match;
    if (isGone || stored?.status !== 'playing') return Infinity;
    const now = Date.now();
    const waits = linksOf(stored).map(({ seat }) => {
      const { watching, hasMissedBeat } = this.#match.presenceOf(seat);
      if (!watching) return Infinity;
      if (hasMissedBeat) return 0;
      const { flagAt = Infinity } = summaryAt(stored, seat, watching, now);
      return Math.min(
        CHECK_GROWTH * (now - stored.lastArrivalAt),
        Math.max(MAX_CHECK_MS, (now - stored.updatedAt) / 2),
        (flagAt - now) / 2,
      );
    });
    return now + Math.min(...waits);
  }

  async #deliver(devices: DurableObjectNamespace, { key, isCheck }: Delivery<void>): Promise<void> {
    const match = this.#match;
    const device = deviceStub(devices, key);
    this.#told.delete(key);
    const link = findLink(match, key);
    if (match.isGone) {
      // With the last summary, in case the report of the match's ending never arrived.
      const summary = link && match.stored && this.#summary(match.stored, link.seat);
      return device.remove(match.matchID, { summary });
    }
    if (!link) return device.remove(match.matchID);

    const snapshot = match.read();
    const summary = this.#summary(snapshot, link.seat);
    // No check follows an ending, so a page that may be asleep counts as absent, and gets a push.
    if (summary.status === 'over' && match.presenceOf(link.seat).hasMissedBeat) {
      summary.present = false;
    }
    const report = {
      summary,
      hasVanished: !summary.present && !this.#departed.has(link.seat),
      sealedCredentials: link.sealedCredentials,
      expiresAt: snapshot.expiresAt,
    };
    // During a deploy, an older device replies with nothing.
    const reply = await device.report(report, isCheck);
    if (reply?.isPushing) this.#sender.checkBy(Date.now() + RETRY_MS);
    else this.#told.set(key, summary);
  }
}
