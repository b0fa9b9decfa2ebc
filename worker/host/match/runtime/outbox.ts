// What a match owes to others, delivered until it succeeds. No delivery fails or delays a change.
//
// A debt is one delivery that has yet to succeed. `send` stores its message together with the change
// that caused it. `refresh` is for a copy of something that the match stores anyway: it only sets the
// alarm, at which the destination says which copies may be out of date. Either kind is stored once it
// has failed, and then outlasts even the match.

import type { Destination, Sender } from '../../extension';
import { withTimeout } from '../../rpc';
import { RETRY_MS, retryAt } from '../core/schedule';
import { OutboxStore, type StoredDebt } from './outbox-store';
import type { Room } from './room';

interface NamedDestination<Message> extends Destination<Message> {
  /** Stored with its debts, so it never changes. */
  name: string;
  onFailure(error: unknown): void;
  /** For how long a debt is tried; without end by default. */
  giveUpAfterMs?: number;
}

/** The debts to one destination. Times are not stored: a new object tries all at its first alarm. */
export class Channel<Message = void> implements Sender<Message> {
  readonly #destination: NamedDestination<Message>;
  readonly #room: Room;
  /** For each key, the last delivery that was asked for, until it has ended. */
  readonly #running = new Map<string, Promise<boolean>>();
  /** The keys whose last delivery has not started. Further changes join it. */
  readonly #waiting = new Map<string, { isCheck: boolean }>();
  readonly #retryAt = new Map<string, number>();
  #checkAt = Infinity;
  #hasChecked = false;
  #isDelivering = false;

  constructor(destination: NamedDestination<Message>, room: Room) {
    this.#destination = destination;
    this.#room = room;
  }

  get dueAt(): number {
    let time = this.#checkAt;
    for (const retry of this.#retryAt.values()) time = Math.min(time, retry);
    return time;
  }

  get isEmpty(): boolean {
    return this.#debts().length === 0;
  }

  send(key: string, message: Message): Promise<boolean> {
    this.#owe(key, message);
    return this.#enqueue(key);
  }

  refresh(key: string, checkBy = Date.now() + RETRY_MS): Promise<boolean> {
    this.checkBy(checkBy);
    return this.#enqueue(key);
  }

  checkBy(time: number): void {
    this.#checkAt = Math.min(this.#checkAt, time);
    if (time < Infinity) this.#room.scheduler.alarmBy(time);
  }

  /** Since when a stored debt has been owed. */
  owedSince(key: string): number | undefined {
    return this.#debt(key)?.since;
  }

  /** Waits for the deliveries that are under way. */
  idle(): Promise<unknown> {
    return Promise.all(this.#running.values());
  }

  /** Tries the stored debts and checks the copies, as far as either is due by `time`. */
  async deliverDue(time: number): Promise<void> {
    const destination = this.#destination;
    const isCheckDue = !this.#hasChecked || this.#checkAt <= time;
    if (isCheckDue) this.#checkAt = Infinity;
    this.#hasChecked = this.#isDelivering = true;
    try {
      for (const { key } of this.#debts()) {
        const isDue = !this.#running.has(key) && (this.#retryAt.get(key) ?? 0) <= time;
        if (isDue) void this.#enqueue(key);
      }
      for (const key of isCheckDue ? (destination.outdated?.() ?? []) : []) {
        if (!this.#debt(key)) void this.#enqueue(key, { isCheck: true });
      }
      await this.idle();
      if (isCheckDue)
        this.#checkAt = Math.min(this.#checkAt, destination.nextCheckAt?.() ?? Infinity);
    } catch (error) {
      destination.onFailure(error);
    }
    this.#isDelivering = false;
  }

  #debts(): StoredDebt[] {
    return this.#room.outbox.store.debts.filter(({ to }) => to === this.#destination.name);
  }

  #debt(key: string): StoredDebt | undefined {
    return this.#debts().find((debt) => debt.key === key);
  }

  /** Stores a debt, and sets the time of its next try. */
  #owe(key: string, message: unknown): void {
    const old = this.#debt(key);
    const debt = { to: this.#destination.name, key, message, since: old?.since ?? Date.now() };
    this.#room.outbox.store.replace(old, debt, this.#room.matchID);
    this.#retryLater(debt);
  }

  #retryLater({ key, since }: StoredDebt): void {
    const time = retryAt(since, Date.now());
    this.#retryAt.set(key, time);
    // The caller of `deliverDue` sets the alarm once, at its end.
    if (!this.#isDelivering) this.#room.scheduler.alarmBy(time);
  }

  /** Does nothing if a newer debt has replaced this one. */
  #remove(debt: StoredDebt | undefined): void {
    if (!debt || this.#debt(debt.key) !== debt) return;
    this.#room.outbox.store.replace(debt, undefined, this.#room.matchID);
    this.#retryAt.delete(debt.key);
  }

  #enqueue(key: string, { isCheck } = { isCheck: false }): Promise<boolean> {
    const waiting = this.#waiting.get(key);
    if (waiting) {
      waiting.isCheck &&= isCheck;
      return this.#running.get(key)!;
    }
    const next = { isCheck };
    this.#waiting.set(key, next);
    const running: Promise<boolean> = Promise.resolve(this.#running.get(key))
      .then(() => {
        this.#waiting.delete(key);
        return this.#try(key, next.isCheck);
      })
      .finally(() => this.#running.get(key) === running && this.#running.delete(key));
    this.#running.set(key, running);
    return running;
  }

  async #try(key: string, isCheck: boolean): Promise<boolean> {
    const destination = this.#destination;
    const debt = this.#debt(key);
    const deliver = async () => {
      await destination.deliver({ key, message: debt?.message as Message, isCheck });
      this.#remove(debt);
    };
    try {
      await withTimeout(deliver(), `"${destination.name}"`, destination.timeoutMs);
      return true;
    } catch (error) {
      destination.onFailure(error);
      const owed = this.#debt(key);
      if (!owed) this.#owe(key, undefined);
      else if (Date.now() - owed.since > (destination.giveUpAfterMs ?? Infinity))
        this.#remove(debt);
      else this.#retryLater(owed);
      return false;
    }
  }
}

export class Outbox {
  readonly store: OutboxStore;
  readonly #room: Room;
  /** By the name of their destination. */
  readonly #channels = new Map<string, Pick<Channel<never>, 'dueAt' | 'isEmpty' | 'deliverDue'>>();
  #isDelivering = false;

  constructor(room: Room, kv: SyncKvStorage) {
    this.#room = room;
    this.store = new OutboxStore(kv);
  }

  /** Destinations live in memory, so add them whenever the object is constructed. */
  add<Message = void>(destination: NamedDestination<Message>): Channel<Message> {
    const { name } = destination;
    if (this.#channels.has(name)) throw new Error(`"${name}" has an outbox already`);
    const channel = new Channel(destination, this.#room);
    this.#channels.set(name, channel);
    return channel;
  }

  /** Debts to a destination that the host no longer has do not count. */
  get isEmpty(): boolean {
    return [...this.#channels.values()].every(({ isEmpty }) => isEmpty);
  }

  /**
   * The latest time for which the alarm may be set. The runtime repeats an alarm whose handler dies,
   * unless another was set meanwhile, so one that is set during `deliverDue` has to come soon.
   */
  get dueAt(): number {
    if (this.#isDelivering) return Date.now() + RETRY_MS;
    let time = Infinity;
    for (const { dueAt } of this.#channels.values()) time = Math.min(time, dueAt);
    return time;
  }

  /** Delivers what is due by `time`. The alarm's handler calls this, and then sets the alarm. */
  async deliverDue(time = Date.now()): Promise<void> {
    this.#isDelivering = true;
    await Promise.all(Array.from(this.#channels.values(), (channel) => channel.deliverDue(time)));
    this.#isDelivering = false;
  }
}
