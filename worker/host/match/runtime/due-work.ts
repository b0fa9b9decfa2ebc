// What a match does by itself: deliver what it owes, expire, lose on time, move for a bot. The alarm
// or the timer sets it off or, when those are late or lost, the next request or frame.

import { serialQueue } from '../../../../protocol/queue';
import { logError } from '../../log';
import { DAY_MS } from '../core/schedule';
import { playBotIfDue } from './bot-mover';
import type { Channel } from './outbox';
import type { Room } from './room';

/** The wait after the object's storage could not be read or deleted. */
const STORAGE_RETRY_MS = 3_600_000;

export class DueWork {
  readonly #room: Room;
  /** The match's own work goes through the outbox too, which repeats it for as long as it fails. */
  readonly #work: Channel;
  readonly #inOrder = serialQueue();
  #runs = 0;
  #hasJustWoken = true;

  constructor(room: Room) {
    this.#room = room;
    this.#work = room.outbox.add({
      name: 'alarm',
      deliver: () => this.#advanceMatch(),
      onFailure: (error) => logError('alarm', room.matchID, error),
      // A bot has a limit of its own, for each of its guesses.
      timeoutMs: DAY_MS,
    });
    room.scheduler.timer.onDue = () => this.#attempt(() => this.#runForTimer());
  }

  /** Goes by the time, not by why the alarm was set, so an early or repeated one changes nothing. */
  run(): Promise<void> {
    return this.#attempt(() => this.#runForAlarm());
  }

  runIfOverdue(): Promise<void> | undefined {
    const room = this.#room;
    if (this.#hasJustWoken) room.scheduler.restoreTimer();
    this.#hasJustWoken = false;
    return this.#runs === 0 && room.scheduler.isOverdue ? this.run() : undefined;
  }

  /** Calls `create` unless there is a live match. What an expired one owes stays in the outbox. */
  replaceExpired(create: () => void): Promise<void> {
    return this.#inOrder(async () => {
      const room = this.#room;
      if (room.stored && !room.live) await room.delete();
      if (!room.stored) create();
    });
  }

  /** Deletes a match before its time. It is marked first, so that a crash only delays this. */
  deleteNow(): Promise<void> {
    return this.#inOrder(() => {
      const room = this.#room;
      const match = room.isReadable && room.stored;
      if (match) room.amendHeader({ ...match.header, deserted: true }, { store: true });
      room.scheduler.update();
      return room.delete();
    });
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    this.#runs++;
    try {
      await this.#inOrder(work);
    } catch (error) {
      // Not thrown on, because the runtime drops an alarm after six failed tries.
      logError('alarm', this.#room.matchID, error);
      this.#room.scheduler.alarmBy(Date.now() + STORAGE_RETRY_MS);
    } finally {
      this.#runs--;
    }
  }

  async #runForTimer(): Promise<void> {
    this.#room.scheduler.timer.set(Infinity);
    if (this.#room.live && (await this.#tryWork())) this.#room.scheduler.update();
  }

  async #runForAlarm(): Promise<void> {
    const room = this.#room;
    room.scheduler.alarm.markFired();
    room.scheduler.timer.set(Infinity);
    if (!room.identity && room.outbox.store.matchID === undefined) return;
    if (!room.identity || Date.now() >= this.#expiry()) return room.delete();
    // Work that has been failing is tried at every alarm, and is then among the deliveries.
    const retried = this.#work.owedSince('') === undefined ? undefined : this.#tryWork();
    await room.outbox.deliverDue();
    if (await (retried ?? this.#tryWork())) room.scheduler.update();
    room.scheduler.alarmBy(this.#expiry());
  }

  #tryWork(): Promise<boolean> {
    return this.#work.refresh('', Infinity);
  }

  async #advanceMatch(): Promise<void> {
    const room = this.#room;
    if (!room.live) return;
    room.applyTimeouts();
    room.presence.disconnectSilent();
    await playBotIfDue(room);
  }

  /** Rows in a format that this host cannot read are kept as long as an idle match's would be. */
  #expiry(): number {
    const { idleDays } = this.#room.settings.limits;
    return this.#room.storedExpiry ?? (this.#work.owedSince('') ?? Infinity) + idleDays * DAY_MS;
  }
}
