// One browser's notifications, kept in its device's object: the keys, the subscription, and what
// each match has told it. A notice is stored as pending until its service has answered, and no
// caller waits for that.

import type { MatchSummary } from '../../../protocol/device';
import { isWaitingTurn, type PushKey } from '../../../protocol/push';
import { decide, isSilent, remind, reminderAt, type Told } from './notices';
import {
  generateKeys,
  send,
  tokenFor,
  type NewSubscription,
  type SendResult,
  type Subscription,
  type Token,
  type VapidKeys,
} from './send';
import { allowsEndpoint, type PushEnv } from './services';
import { wordsFor } from './text';

/** The wait before each further try. After the last, the notice is given up. */
const RETRY_DELAYS_MS = [1, 10, 6 * 60, 24 * 60].map((minutes) => minutes * 60_000);

/** How long a notice waits for a player who may only be reloading, or opening a new match. */
const GRACE_MS = 10_000;

interface MatchRecord {
  told: Told;
  /** Set while the unread notice has yet to go: when to try it, and how often it has failed. */
  pending?: { at: number; failures: number };
}

export interface PushState extends Pick<SendResult, 'notBefore'> {
  keys: VapidKeys;
  subscription?: Subscription;
  /** The language of the last subscription, once that has ended. */
  language?: Subscription['language'];
  token?: Token;
  matches: Record<string, MatchRecord | undefined>;
}

/** What the notifier needs of the object that it lives in. */
interface NotifierDevice {
  titleOf(gameName: string): string;
  summaries(): MatchSummary[];
  load(): PushState | undefined;
  save(state: PushState): void;
  /** Sets the alarm for `time` or earlier. The alarm must call `runDue`. */
  scheduleBy(time: number): void;
}

export class Notifier {
  readonly #ctx: DurableObjectState;
  readonly #env: PushEnv;
  readonly #device: NotifierDevice;
  /** The pending notices that need no alarm, because they are being sent. */
  readonly #sending = new WeakSet<object>();
  /** Pushes that start together share a token. */
  #token: Promise<Token> | undefined;

  constructor(ctx: DurableObjectState, env: PushEnv, device: NotifierDevice) {
    this.#ctx = ctx;
    this.#env = env;
    this.#device = device;
  }

  /** Makes the keys on first use. */
  async key(): Promise<PushKey> {
    if (!this.#device.load()) {
      const keys = await generateKeys();
      // Another call may have stored its keys meanwhile.
      if (!this.#device.load()) {
        this.#token = undefined;
        this.#save({ keys, matches: {} });
      }
    }
    return { publicKey: this.#device.load()!.keys.publicKey };
  }

  /** Replaces any earlier subscription. The browser checks that the key is the one it used. */
  async subscribe(given: NewSubscription): Promise<PushKey> {
    const key = await this.key();
    const state = this.#device.load()!;
    const language = given.language ?? state.subscription?.language ?? state.language ?? 'en';
    this.#save({ ...state, subscription: { ...given, language } });
    return key;
  }

  /** Also drops what was pending, which would be out of date for a later subscription. */
  unsubscribe(): void {
    const { keys, subscription } = this.#device.load() ?? {};
    if (keys && subscription) this.#save({ keys, language: subscription.language, matches: {} });
  }

  /** What to store together with a match's new summary. Call `sendPending` afterwards. */
  stateAfter(before: MatchSummary | undefined, after: MatchSummary): PushState | undefined {
    const state = this.#device.load();
    if (!state?.subscription) return state;
    const record = state.matches[after.matchID] ?? { told: {} };
    const { notice, told } = decide(before, after, record.told);
    const at = Date.now() + (!before || before.present ? GRACE_MS : 0);
    const pending = notice ? { at, failures: 0 } : told.unread && record.pending;
    return this.#withRecord(state, after.matchID, { told, pending });
  }

  /**
   * Sends a match's pending notice if it is due, and tells whether one is being sent. It sets no
   * alarm for that one: the match has one already, and reports again.
   */
  sendPending(matchID: string): boolean {
    const summary = this.#device.summaries().find((one) => one.matchID === matchID);
    if (!summary) return false;
    this.#ctx.waitUntil(this.#sendIfDue(summary));
    this.schedule();
    const pending = this.#device.load()?.matches[matchID]?.pending;
    return pending !== undefined && this.#sending.has(pending);
  }

  /** Sends the reminders and the pending notices that are due. */
  async runDue(): Promise<void> {
    const now = Date.now();
    const due = this.#device.summaries().filter((summary) => this.#dueAt(summary) <= now);
    // In case the object dies before the services have answered.
    if (due.length > 0) this.#device.scheduleBy(now + GRACE_MS);
    const deliveries = due.map((summary) => {
      const state = this.#device.load()!;
      const { told = {} } = state.matches[summary.matchID] ?? {};
      if (reminderAt(summary, told, now) <= now) {
        const record = { told: remind(summary, told).told, pending: { at: now, failures: 0 } };
        this.#device.save(this.#withRecord(state, summary.matchID, record));
      }
      return this.#sendIfDue(summary);
    });
    await Promise.all(deliveries);
  }

  schedule(): void {
    const times = this.#device.summaries().map((summary) => this.#dueAt(summary));
    this.#device.scheduleBy(Math.min(...times));
  }

  #dueAt(summary: MatchSummary): number {
    const state = this.#device.load();
    if (!state?.subscription) return Infinity;
    const { told = {} } = state.matches[summary.matchID] ?? {};
    return Math.min(reminderAt(summary, told, Date.now()), this.#sendAt(state, summary.matchID));
  }

  #sendAt({ matches, notBefore = 0 }: PushState, matchID: string): number {
    const pending = matches[matchID]?.pending;
    return !pending || this.#sending.has(pending) ? Infinity : Math.max(pending.at, notBefore);
  }

  async #sendIfDue(summary: MatchSummary): Promise<void> {
    const { matchID } = summary;
    const state = this.#device.load();
    if (!state?.subscription || this.#sendAt(state, matchID) > Date.now()) return;
    const { subscription } = state;
    const { told, pending } = state.matches[matchID]!;
    this.#sending.add(pending!);
    const { outcome, notBefore, token } = await this.#send(state, subscription, summary, told);

    // The subscription or the match may have changed while the service was answering.
    this.#sending.delete(pending!);
    const latest = this.#device.load();
    if (latest?.subscription?.endpoint !== subscription.endpoint) return this.schedule();
    if (outcome === 'gone') return this.unsubscribe();
    const updated = { ...latest, token, notBefore: notBefore ?? latest.notBefore };
    const record = latest.matches[matchID];
    if (!record || record.pending !== pending) return this.#save(updated);
    const { failures } = pending!;
    const isRetried = outcome === 'failed' && failures < RETRY_DELAYS_MS.length;
    const retry = isRetried
      ? { at: Date.now() + RETRY_DELAYS_MS[failures], failures: failures + 1 }
      : undefined;
    this.#save(this.#withRecord(updated, matchID, { told: record.told, pending: retry }));
  }

  async #send(
    state: PushState,
    to: Subscription,
    summary: MatchSummary,
    told: Told,
  ): Promise<SendResult & { token?: Token }> {
    // The list of services may have changed since the browser subscribed.
    if (!told.unread || !allowsEndpoint(this.#env, to.endpoint)) return { outcome: 'refused' };
    const last = Promise.resolve(this.#token ?? state.token);
    const token = await (this.#token = last.then((old) => tokenFor(to, state.keys, old)));
    const game = this.#device.titleOf(summary.gameName);
    const result = await send(to, token, {
      matchID: summary.matchID,
      ...wordsFor(told.unread, summary, game, to.language, Date.now()),
      language: to.language,
      silent: isSilent(told.unread, told),
      waitingTurns: this.#device.summaries().filter(isWaitingTurn).length,
    });
    return { ...result, token };
  }

  /** Writes only a change. */
  #save(state: PushState): void {
    if (JSON.stringify(state) !== JSON.stringify(this.#device.load())) this.#device.save(state);
    this.schedule();
  }

  /** Also forgets the other matches that the device no longer has. */
  #withRecord(state: PushState, matchID: string, record: MatchRecord): PushState {
    const kept = this.#device.summaries().map((one) => [one.matchID, state.matches[one.matchID]]);
    return { ...state, matches: { ...Object.fromEntries(kept), [matchID]: record } };
  }
}
