// When a match's one alarm should fire. due-work.ts does what is due when it has.

import type { Limits } from '../../../../protocol/limits';
import { botDueAt } from '../core/bots';
import { flagDueAt } from '../core/clock';
import { expiryOf } from '../core/expiry';
import type { MatchState, Presence } from '../core/model';

/** An alarm that has not fired this long after its time is not waited for. */
const LATE_MS = 2000;

/** workerd can lose an alarm that its own handler sets for the present moment. */
const MIN_DELAY_MS = 5;

/** The earliest moment at which a match has something to do by itself. */
export function nextDueAt(match: MatchState, presence: Presence, limits: Limits): number {
  return Math.min(
    expiryOf(match, limits),
    flagDueAt(match, presence, limits),
    botDueAt(match, presence, limits),
  );
}

/** Setting an alarm is billed as a row, so it is only ever moved sooner, and may fire early. */
export class Alarm {
  readonly #storage: DurableObjectStorage;
  #setFor = Infinity;

  constructor(ctx: DurableObjectState) {
    this.#storage = ctx.storage;
    void ctx.blockConcurrencyWhile(async () => {
      this.#setFor = (await ctx.storage.getAlarm()) ?? Infinity;
    });
  }

  /** Whether the alarm is late, or is not set at all, as after the runtime gave it up. */
  get isOverdue(): boolean {
    return this.#setFor === Infinity || this.#setFor < Date.now() - LATE_MS;
  }

  /** Makes sure that the alarm is set for `time` or earlier. */
  scheduleBy(time: number): void {
    const wanted = Math.max(Math.ceil(time), Date.now() + MIN_DELAY_MS);
    if (wanted >= this.#setFor) return;
    this.#setFor = wanted;
    // If this write fails, the runtime holds back all output and restarts the object.
    void this.#storage.setAlarm(wanted);
  }

  markFired(): void {
    this.#setFor = Infinity;
  }
}
