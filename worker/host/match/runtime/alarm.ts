// A Durable Object's one alarm. For a match, due-work.ts does what is due when it has fired.

/** An alarm that has not fired this long after its time is not waited for. */
export const LATE_MS = 2000;

/** workerd can lose an alarm that its own handler sets for the present moment. */
const MIN_DELAY_MS = 5;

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
