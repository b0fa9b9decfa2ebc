// The Durable Object of one browser: its matches, as each last reported itself. No match depends on
// it to play.
//
// The public methods are called across a deploy, so they never change: see ../../rpc.ts.

import { DurableObject } from 'cloudflare:workers';
import { MAX_DEVICE_MATCHES, type MatchSummary } from '../../../protocol/device';
import type { PushKey } from '../../../protocol/push';
import { Alarm } from '../../match/runtime/alarm';
import { stubOf, type Stub } from '../../rpc';
import type { HostEnv } from '../../settings';
import { Notifier } from '../push/notifier';
import type { Subscription } from '../push/send';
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
}

/** All the reports are one value, so that reading or changing the list is billed as one row. */
const REPORTS_KEY = 'reports-v1';

/** The least wait before a device checks whether it still has a match. It waits for its last one. */
const CLEANUP_MS = 30 * 86_400_000;

export function deviceStub(devices: DurableObjectNamespace, deviceID: string): Stub<Device> {
  return stubOf<Device>(devices, deviceID);
}

/** The order in which matches are kept when there are too many: unfinished first, then newest. */
function byImportance({ summary: a }: SeatReport, { summary: b }: SeatReport): number {
  return Number(a.status === 'over') - Number(b.status === 'over') || b.updatedAt - a.updatedAt;
}

/** Whether two summaries differ only in when they were made. */
export function saysTheSame(a: MatchSummary, b: MatchSummary): boolean {
  return JSON.stringify({ ...a, asOf: 0 }) === JSON.stringify({ ...b, asOf: 0 });
}

export class Device extends DurableObject<DeviceEnv> {
  readonly #alarm = new Alarm(this.ctx);
  readonly #notifier = new Notifier(this.ctx, this.env, {
    summaries: () => this.list().map(({ summary }) => summary),
    scheduleBy: (time) => this.#alarm.scheduleBy(Math.min(time, this.#cleanupAt())),
  });

  list(): SeatReport[] {
    const reports = this.ctx.storage.kv.get<SeatReport[]>(REPORTS_KEY) ?? [];
    return reports.filter(({ expiresAt }) => Date.now() < expiresAt);
  }

  /** A report that comes twice, or after a newer one, changes nothing. */
  report(report: SeatReport): void {
    const { summary, sealedCredentials } = report;
    const reports = this.list();
    const previous = reports.find((other) => other.summary.matchID === summary.matchID);
    if (previous) {
      const sameSeat = previous.sealedCredentials === sealedCredentials;
      if (summary.asOf < previous.summary.asOf) return;
      if (sameSeat && saysTheSame(previous.summary, summary)) return;
    }
    this.#save([report, ...reports.filter((other) => other !== previous)]);
    this.#notifier.onSummary(previous?.summary, summary);
  }

  remove(matchID: string): void {
    const reports = this.list();
    const others = reports.filter(({ summary }) => summary.matchID !== matchID);
    if (others.length < reports.length) this.#save(others);
  }

  pushKey(): Promise<PushKey> {
    return this.#notifier.key();
  }

  subscribe(subscription: Subscription): Promise<PushKey> {
    return this.#notifier.subscribe(subscription);
  }

  unsubscribe(): void {
    this.#notifier.unsubscribe();
  }

  override async alarm(): Promise<void> {
    this.#alarm.markFired();
    await this.#notifier.runDue();
    if (this.list().length > 0) this.#scheduleCleanup();
    else await this.ctx.storage.deleteAll();
  }

  #save(reports: SeatReport[]): void {
    const kept = reports.toSorted(byImportance).slice(0, MAX_DEVICE_MATCHES);
    this.ctx.storage.kv.put(REPORTS_KEY, kept);
    this.#scheduleCleanup();
  }

  /** Whatever stores anything must call this, so that an unused device deletes itself. */
  #scheduleCleanup(): void {
    this.#alarm.scheduleBy(this.#cleanupAt());
  }

  #cleanupAt(): number {
    return Math.max(Date.now() + CLEANUP_MS, ...this.list().map(({ expiresAt }) => expiresAt));
  }
}
