// The Durable Object of one browser: its matches, as each last reported itself. No match depends on
// it to play.
//
// The public methods are called across a deploy, so they never change: see ../../host/rpc.ts.

import { DurableObject } from 'cloudflare:workers';
import { asGone, MAX_DEVICE_MATCHES, type MatchSummary } from '../../../protocol/device';
import type { PushKey } from '../../../protocol/push';
import { Alarm } from '../../host/match/runtime/alarm';
import { stubOf, type Stub } from '../../host/rpc';
import type { HostEnv } from '../../host/settings';
import { Notifier, type PushState } from '../push/notifier';
import type { NewSubscription } from '../push/send';
import type { PushEnv } from '../push/services';

export interface DeviceEnv extends HostEnv, PushEnv {
  /** Without it, a seat is kept only in the browser's own storage. */
  DEVICES?: DurableObjectNamespace;
}

/** What a match reports to a browser that holds one of its seats. */
export interface SeatReport {
  summary: MatchSummary;
  sealedCredentials: string;
  /** When the match is to be deleted, unless something more happens in it. */
  expiresAt: number;
  /** The seat's page has gone without a word, so it may not have shown the last report's news. */
  hasVanished?: boolean;
}

/** A club that the browser is a member of. */
export interface HeldClub {
  clubID: string;
  name: string;
  sealedKey: string;
  /** When the browser last went there. */
  at: number;
}

/** Beyond this, the one that was visited longest ago goes. */
const MAX_CLUBS = 20;

/** All that a device stores. It is one value, so that any change is billed as one row. */
interface DeviceRow {
  reports: SeatReport[];
  clubs?: HeldClub[];
  push?: PushState;
}

const KEY = 'device-v2';

/** A device may still be stored in these two rows, which are migrated when it is first read. */
const OLD_KEYS = { reports: 'reports-v1', push: 'push-v1' };

/**
 * The least wait before a device checks whether it still has a match. It outlasts a match of a few
 * days with its expiry, so that the alarm is seldom set twice.
 */
const CLEANUP_MS = 100 * 86_400_000;

/** How long a result or a club is kept, even without its match: as long as an unused cookie lasts. */
const RESULT_KEPT_MS = 400 * 86_400_000;

function keptUntil({ summary, expiresAt }: SeatReport): number {
  return Math.max(expiresAt, summary.status === 'over' ? summary.updatedAt + RESULT_KEPT_MS : 0);
}

export function deviceStub(devices: DurableObjectNamespace, deviceID: string): Stub<DeviceObject> {
  return stubOf(devices, deviceID);
}

/** The order in which matches are kept when there are too many: unfinished first, then newest. */
function byImportance({ summary: a }: SeatReport, { summary: b }: SeatReport): number {
  return Number(a.status === 'over') - Number(b.status === 'over') || b.updatedAt - a.updatedAt;
}

/** Whether two summaries differ only in when they were made. */
export function saysTheSame(a: MatchSummary, b: MatchSummary): boolean {
  return JSON.stringify({ ...a, asOf: 0 }) === JSON.stringify({ ...b, asOf: 0 });
}

/** A report that comes twice, or after a newer one, is no news. */
function isNews(previous: SeatReport | undefined, report: SeatReport, isCheck: boolean): boolean {
  const { summary, sealedCredentials } = report;
  // Checking a finished match neither brings it back to the list nor notes that its page has gone.
  const isSettled = isCheck && summary.status === 'over';
  if (!previous) return !isSettled;
  if (summary.asOf < previous.summary.asOf) return false;
  const known = isSettled ? { ...previous.summary, present: summary.present } : previous.summary;
  return previous.sealedCredentials !== sealedCredentials || !saysTheSame(known, summary);
}

/** The last summary. If the page vanished, the turn and offer in it count as not yet seen. */
function lastSeen(previous: MatchSummary, { hasVanished }: SeatReport): MatchSummary {
  const isInDoubt = hasVanished && previous.present;
  return isInDoubt ? { ...previous, yourTurn: undefined, offered: undefined } : previous;
}

export class DeviceObject extends DurableObject<DeviceEnv> {
  readonly #alarm = new Alarm(this.ctx);
  readonly #notifier: Notifier;
  #row: DeviceRow | undefined;

  constructor(ctx: DurableObjectState, env: DeviceEnv, titleOf: (gameName: string) => string) {
    super(ctx, env);
    this.#notifier = new Notifier(ctx, env, {
      titleOf,
      summaries: () => this.list().map(({ summary }) => summary),
      load: () => this.#load().push,
      save: (push) => this.#save({ push }),
      scheduleBy: (time) => this.#alarm.scheduleBy(Math.min(time, this.#cleanupAt())),
    });
  }

  list(): SeatReport[] {
    const now = Date.now();
    return this.#load()
      .reports.filter((report) => now < keptUntil(report))
      .map((report) =>
        now < report.expiresAt ? report : { ...report, summary: asGone(report.summary) },
      );
  }

  holdings(): { reports: SeatReport[]; clubs: HeldClub[] } {
    const { clubs = [] } = this.#load();
    const isKept = ({ at }: HeldClub) => Date.now() < at + RESULT_KEPT_MS;
    return { reports: this.list(), clubs: clubs.filter(isKept) };
  }

  /** Without a `club`, forgets it. */
  setClub(clubID: string, club?: HeldClub): void {
    const others = this.holdings().clubs.filter((other) => other.clubID !== clubID);
    this.#save({ clubs: club ? [club, ...others].slice(0, MAX_CLUBS) : others });
    this.#notifier.schedule();
  }

  /**
   * `isCheck` says that the match knows of no change, and only makes sure that none was lost. While
   * the device `isPushing`, the match must report again soon, in case the device dies before it.
   */
  report(report: SeatReport, isCheck = false): { isPushing: boolean } {
    const { summary } = report;
    const reports = this.list();
    const previous = reports.find((other) => other.summary.matchID === summary.matchID);
    if (isNews(previous, report, isCheck)) {
      this.#save({
        reports: [report, ...reports.filter((other) => other !== previous)],
        push: this.#notifier.stateAfter(previous && lastSeen(previous.summary, report), summary),
      });
    }
    return { isPushing: this.#notifier.sendPending(summary.matchID) };
  }

  /**
   * `deleted` says that the match itself is gone, with its last summary if that could still be read.
   * A finished one then keeps its result.
   */
  remove(matchID: string, deleted?: { summary?: MatchSummary }): void {
    const reports = this.list();
    const report = reports.find(({ summary }) => summary.matchID === matchID);
    if (!report || (deleted && report.summary.gone)) return;
    const summary = deleted?.summary ?? report.summary;
    const kept = deleted && summary.status === 'over' ? [{ ...report, summary, expiresAt: 0 }] : [];
    this.#save({ reports: [...kept, ...reports.filter((other) => other !== report)] });
  }

  pushKey(): Promise<PushKey> {
    return this.#notifier.key();
  }

  subscribe(subscription: NewSubscription): Promise<PushKey> {
    return this.#notifier.subscribe(subscription);
  }

  unsubscribe(): void {
    this.#notifier.unsubscribe();
  }

  override async alarm(): Promise<void> {
    this.#alarm.markFired();
    await this.#notifier.runDue();
    if (Object.values(this.holdings()).flat().length > 0) this.#notifier.schedule();
    else {
      await this.ctx.storage.deleteAll();
      this.#row = undefined;
    }
  }

  #load(): DeviceRow {
    const { kv } = this.ctx.storage;
    return (this.#row ??= kv.get<DeviceRow>(KEY) ?? this.#migrate());
  }

  #migrate(): DeviceRow {
    const { kv } = this.ctx.storage;
    const reports = kv.get<SeatReport[]>(OLD_KEYS.reports);
    const row = { reports: reports ?? [], push: kv.get<PushState>(OLD_KEYS.push) };
    if (reports || row.push) {
      kv.put(KEY, row);
      for (const key of Object.values(OLD_KEYS)) kv.delete(key);
    }
    return row;
  }

  #save(change: Partial<DeviceRow>): void {
    const { reports, ...rest } = { ...this.#load(), ...change };
    const row = { reports: reports.toSorted(byImportance).slice(0, MAX_DEVICE_MATCHES), ...rest };
    this.ctx.storage.kv.put(KEY, row);
    this.#row = row;
  }

  /** When an unused device deletes itself. */
  #cleanupAt(): number {
    return Math.max(Date.now() + CLEANUP_MS, ...this.list().map(keptUntil));
  }
}
