// When a match next has something to do, and what wakes it for that.
//
// The alarm is sure, but costs two rows: one to set it, and one to set it back. A timer is lost in a
// restart, and keeps the object awake, which costs more than a row each second. A frame costs a
// twentieth of a request. So a bot's short wait runs on a timer, and the players who wait for its move
// are asked to wake the match after a long one, or in case the timer is lost.

import { botDueAt } from '../core/bots';
import { flagDueAt } from '../core/clock';
import { expiryOf } from '../core/schedule';
import { Alarm, LATE_MS } from './alarm';
import type { Room } from './room';

const LONGEST_TIMER_MS = 2000;

/**
 * How much later the alarm follows, which then serves many moves. It is behind a timer for clients
 * that cannot wake the match, or else behind clients that may all have vanished.
 */
const BACKSTOP_MS = { timer: 20_000, clients: 300_000 };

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
    this.alarmBy(Math.min(flagAt, this.#planBot(), expiryOf(match, settings.limits)));
  }

  /** For when a player who was to wake the match may no longer do so. */
  updateBot(): void {
    const alarmAt = this.#planBot();
    if (alarmAt < Infinity) this.alarmBy(alarmAt);
  }

  /** Sets the timer if a bot is to move soon, and nothing else. */
  restoreTimer(): void {
    this.#setTimer(this.#botDueAt());
  }

  alarmBy(time: number): void {
    this.alarm.scheduleBy(Math.min(time, this.#room.outbox.dueAt));
  }

  #botDueAt(): number {
    const { connections, settings, isReadable } = this.#room;
    if (!isReadable) return Infinity;
    return botDueAt(this.#room.stored!, connections.presence(), settings.limits);
  }

  /** Tells whether `time` is soon enough for the timer. */
  #setTimer(time: number): boolean {
    const isSoon = time <= Date.now() + LONGEST_TIMER_MS;
    this.timer.set(isSoon ? Math.max(Math.ceil(time), Date.now()) : Infinity);
    return isSoon;
  }

  /** Sets the timer and reminds the players. Gives the time by which a bot's move needs the alarm. */
  #planBot(): number {
    const botAt = this.#botDueAt();
    const isSoon = this.#setTimer(botAt);
    if (botAt === Infinity) return Infinity;
    const dueAt = Math.max(botAt, Date.now());
    const players = this.#room.connections.all().filter(({ viewer }) => typeof viewer === 'string');
    // A page that is out of view may be suspended.
    const willWake = players.every(({ attachment }) => attachment.wakes && !attachment.hidden);
    if (players.length === 0 || !willWake) return isSoon ? dueAt + BACKSTOP_MS.timer : dueAt;
    const inMs = Math.ceil(dueAt - Date.now()) + (isSoon ? LATE_MS : 0);
    for (const player of players) player.send({ type: 'remind', inMs });
    return dueAt + BACKSTOP_MS.clients;
  }
}
