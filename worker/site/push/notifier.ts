// One browser's notifications, kept in its device's object: the keys, the subscription, and what
// each match has told it. No caller waits for a push service.

import type { MatchSummary } from '../../../protocol/device';
import { isWaitingTurn, type PushKey } from '../../../protocol/push';
import { decide, isSilent, remind, reminderAt, type Notice, type Told } from './notices';
import { generateKeys, send, type Subscription, type VapidKeys } from './send';
import { allowsEndpoint, type PushEnv } from './services';
import { wordsFor } from './text';

/** The waits before the second try and the third, which is the last. */
const RETRY_DELAYS_MS = [60_000, 600_000];

/** How long a notice waits for a player who may only be reloading, or opening a new match. */
const GRACE_MS = 10_000;

const STORAGE_KEY = 'push-v1';

interface MatchRecord {
  told: Told;
  /** Set while the unread notice has yet to go: when to try it, and how often it has failed. */
  pending?: { at: number; failures: number };
}

/** One value, so that a change is billed as one row. */
interface Stored {
  keys: VapidKeys;
  subscription?: Subscription;
  matches: Record<string, MatchRecord | undefined>;
}

/** What the notifier needs of the object that it lives in. */
export interface NotifierHost {
  summaries(): MatchSummary[];
  /** Sets the alarm for `time` or earlier. The alarm must call `runDue`. */
  scheduleBy(time: number): void;
}

export class Notifier {
  readonly #ctx: DurableObjectState;
  readonly #env: PushEnv;
  readonly #host: NotifierHost;

  constructor(ctx: DurableObjectState, env: PushEnv, host: NotifierHost) {
    this.#ctx = ctx;
    this.#env = env;
    this.#host = host;
  }

  /** Makes the keys on first use. */
  async key(): Promise<PushKey> {
    let keys = this.#load()?.keys;
    if (!keys) {
      const made = await generateKeys();
      // Another call may have stored its keys meanwhile.
      keys = this.#load()?.keys ?? made;
      this.#save({ matches: {}, ...this.#load(), keys });
    }
    return { publicKey: keys.publicKey };
  }

  /** Replaces any earlier subscription. The browser checks that the key is the one it used. */
  async subscribe(subscription: Subscription): Promise<PushKey> {
    const key = await this.key();
    const stored = this.#load();
    if (stored) this.#save({ ...stored, subscription });
    return key;
  }

  /** Also drops what was pending, which would be out of date for a later subscription. */
  unsubscribe(): void {
    const stored = this.#load();
    if (stored) this.#save({ keys: stored.keys, matches: {} });
  }

  /** Call it after the new summary is stored. */
  onSummary(before: MatchSummary | undefined, after: MatchSummary): void {
    const stored = this.#load();
    if (!stored?.subscription) return;
    const record = stored.matches[after.matchID] ?? { told: {} };
    const { notice, told } = decide(before, after, record.told);
    if (!notice) {
      this.#setRecord(after.matchID, { told, pending: told.unread && record.pending });
    } else if (!before || before.present) {
      this.#setRecord(after.matchID, { told, pending: { at: Date.now() + GRACE_MS, failures: 0 } });
    } else {
      this.#setRecord(after.matchID, { told });
      this.#ctx.waitUntil(this.#deliver(notice, after, told));
    }
  }

  /** Sends the reminders and the pending notices that are due. */
  async runDue(): Promise<void> {
    const stored = this.#load();
    if (!stored?.subscription) return;
    const now = Date.now();
    const deliveries = this.#host.summaries().map(async (summary) => {
      const { told, pending } = stored.matches[summary.matchID] ?? { told: {} };
      if (reminderAt(summary, told, now) <= now) {
        const reminded = remind(summary, told).told;
        this.#setRecord(summary.matchID, { told: reminded });
        await this.#deliver('lowTime', summary, reminded);
      } else if (pending && pending.at <= now && told.unread) {
        this.#setRecord(summary.matchID, { told });
        await this.#deliver(told.unread, summary, told, pending.failures);
      }
    });
    this.#schedule();
    await Promise.all(deliveries);
  }

  async #deliver(notice: Notice, summary: MatchSummary, told: Told, failures = 0): Promise<void> {
    const { keys, subscription } = this.#load() ?? {};
    // The list of services may have changed since the browser subscribed.
    if (!keys || !subscription || !allowsEndpoint(this.#env, subscription.endpoint)) return;
    const { matchID } = summary;
    const { language } = subscription;
    const delivery = await send(subscription, keys, {
      matchID,
      ...wordsFor(notice, summary, language, Date.now()),
      language,
      silent: isSilent(notice, told),
      waitingTurns: this.#host.summaries().filter(isWaitingTurn).length,
    });

    // The subscription or the match may have changed while the service was answering.
    const latest = this.#load();
    if (latest?.subscription?.endpoint !== subscription.endpoint) return;
    if (delivery === 'gone') this.unsubscribe();
    const isCurrent = JSON.stringify(latest.matches[matchID]?.told) === JSON.stringify(told);
    if (delivery === 'failed' && isCurrent && failures < RETRY_DELAYS_MS.length) {
      const pending = { at: Date.now() + RETRY_DELAYS_MS[failures], failures: failures + 1 };
      this.#setRecord(matchID, { told, pending });
    }
  }

  #load(): Stored | undefined {
    return this.#ctx.storage.kv.get<Stored>(STORAGE_KEY);
  }

  /** Writes only a change. */
  #save(stored: Stored): void {
    const changed = JSON.stringify(stored) !== JSON.stringify(this.#load());
    if (changed) this.#ctx.storage.kv.put(STORAGE_KEY, stored);
    this.#schedule();
  }

  /** Also forgets the matches that the device no longer has. */
  #setRecord(matchID: string, record: MatchRecord): void {
    const stored = this.#load();
    if (!stored) return;
    const all = { ...stored.matches, [matchID]: record };
    const kept = new Set(this.#host.summaries().map((summary) => summary.matchID));
    const matches = Object.fromEntries(Object.entries(all).filter(([id]) => kept.has(id)));
    this.#save({ ...stored, matches });
  }

  #schedule(): void {
    const stored = this.#load();
    const dueTimes = (stored?.subscription ? this.#host.summaries() : []).flatMap((summary) => {
      const { told = {}, pending } = stored?.matches[summary.matchID] ?? {};
      return [reminderAt(summary, told, Date.now()), pending?.at ?? Infinity];
    });
    this.#host.scheduleBy(Math.min(...dueTimes));
  }
}
