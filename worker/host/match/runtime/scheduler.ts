// When a match next has something to do, and whether the alarm or a timer in memory wakes it for that.

import { botDueAt } from '../core/bots';
import { flagDueAt } from '../core/clock';
import type { MatchState } from '../core/model';
import { expiryOf } from '../core/schedule';
import { Alarm, LATE_MS } from './alarm';
import type { Room } from './room';

/**
 * The longest that a timer waits for a bot's move. The alarm would cost two rows, one to set it and
 * one to set it back. A timer keeps the object awake, which costs as much as a row each second.
 */
const LONGEST_TIMER_MS = 2000;

/** A restart loses the timer, so the alarm is set for this much later. It serves many moves. */
const BACKSTOP_MS = 60_000;

class Timer {
  at = Infinity;
  onDue = async (): Promise<void> => {};
  #handle: ReturnType<typeof setTimeout> | null = null;

  /** Replaces the time that was set before. `Infinity` only cancels that. */
  set(time: number): void {
    if (this.#handle !== null) clearTimeout(this.#handle);
    this.at = time;
    this.#handle = time < Infinity ? setTimeout(this.onDue, time - Date.now()) : null;
  }
}

export class Scheduler {
  readonly alarm: Alarm;
  readonly timer = new Timer();
  readonly #room: Room;

  constructor(room: Room, ctx: DurableObjectState) {
    this.#room = room;
    this.alarm = new Alarm(ctx);
  }

  get isOverdue(): boolean {
    return this.alarm.isOverdue || this.timer.at < Date.now() - LATE_MS;
  }

  /** Makes sure that the match is woken by the time it next has something to do. */
  update(): void {
    const { connections, settings, isReadable } = this.#room;
    if (!isReadable) return;
    const match = this.#room.stored!;
    const flagAt = flagDueAt(match, connections.presence(), settings.limits);
    this.alarmBy(Math.min(flagAt, this.setTimer(match), expiryOf(match, settings.limits)));
  }

  /** Sets the timer if a bot is to move soon. Gives the time by which its move needs the alarm. */
  setTimer(match: MatchState): number {
    const { connections, settings } = this.#room;
    const botAt = botDueAt(match, connections.presence(), settings.limits);
    const isSoon = botAt <= Date.now() + LONGEST_TIMER_MS;
    this.timer.set(isSoon ? Math.max(Math.ceil(botAt), Date.now()) : Infinity);
    return isSoon ? Date.now() + BACKSTOP_MS : botAt;
  }

  alarmBy(time: number): void {
    this.alarm.scheduleBy(Math.min(time, this.#room.outbox.dueAt));
  }
}
