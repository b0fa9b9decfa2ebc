// What a match does by itself: expire, lose on time, move for a bot, report to the directory, call
// `onGameOver`. The alarm sets it off or, when that is late or lost, the next request or frame.

import { retryAt } from '../../backoff';
import { logError } from '../../log';
import { DAY_MS } from '../core/expiry';
import { playBotIfDue } from './bot-mover';
import type { DirectorySync } from './directory-sync';
import type { HookCaller } from './hook-caller';
import { TaskQueue } from './queue';
import type { Room } from './room';

/** Since when the work has been failing. Kept apart from the match's rows, which may be unreadable. */
const FAILING_SINCE_KEY = 'failing-since-v1';

export class DueWork {
  readonly #room: Room;
  readonly #directory: DirectorySync;
  readonly #hooks: HookCaller;
  readonly #kv: SyncKvStorage;
  readonly #queue = new TaskQueue();
  #runs = 0;
  /** The stored time, kept here too for when the failure is that nothing can be stored. */
  #failingSince: number | undefined;

  constructor(room: Room, directory: DirectorySync, hooks: HookCaller, kv: SyncKvStorage) {
    this.#room = room;
    this.#directory = directory;
    this.#hooks = hooks;
    this.#kv = kv;
  }

  /** Goes by the time, not by why the alarm was set, so an early or repeated one changes nothing. */
  async run(): Promise<void> {
    this.#runs++;
    await this.#queue.run(() => this.#runOnce()).finally(() => this.#runs--);
  }

  runIfOverdue(): Promise<void> | undefined {
    return this.#runs === 0 && this.#room.isAlarmOverdue ? this.run() : undefined;
  }

  /** Deletes an expired match, but only once the directory has removed its listing. */
  async deleteExpired(): Promise<void> {
    await this.#withdraw();
    await this.#room.delete();
    this.#failingSince = undefined;
  }

  /** Deletes a match before its time. It is marked first, so that a failure only delays this. */
  deleteNow(): Promise<void> {
    return this.#queue.run(() => {
      const room = this.#room;
      if (room.isReadable)
        room.amendHeader({ ...room.stored!.header, deserted: true }, { store: true });
      room.scheduleAlarm();
      return this.deleteExpired();
    });
  }

  /** Takes an expired match away from its connections and out of the directory. */
  async #withdraw(): Promise<void> {
    this.#room.attendance.disconnectAll({
      code: 'match-expired',
      message: 'The match has been deleted',
    });
    if (!(await this.#directory.report())) throw new Error('The match is still in the directory');
  }

  async #runOnce(): Promise<void> {
    const room = this.#room;
    room.markAlarmFired();
    try {
      if (!room.identity) return;
      this.#failingSince ??= this.#kv.get<number>(FAILING_SINCE_KEY);
      const owesGameOver = await this.#hooks.deliverIfDue();
      if (Date.now() >= this.#expiry())
        return await (owesGameOver ? this.#withdraw() : this.deleteExpired());
      if (!room.isReadable) await this.#directory.report();
      room.settleFlag();
      room.attendance.disconnectSilent();
      await playBotIfDue(room);
      await this.#directory.reportIfDue();
      room.scheduleAlarm();
      if (this.#failingSince !== undefined) this.#kv.delete(FAILING_SINCE_KEY);
      this.#failingSince = undefined;
    } catch (error) {
      // Not thrown on, because the runtime drops an alarm after six failed tries.
      logError('alarm', room.matchID, error);
      this.#backOff();
    }
  }

  /** Rows in a format that this host cannot read are kept as long as an idle match's would be. */
  #expiry(): number {
    const { idleDays } = this.#room.settings.limits;
    return this.#room.storedExpiry ?? (this.#failingSince ?? Infinity) + idleDays * DAY_MS;
  }

  #backOff(): void {
    const now = Date.now();
    const isFirst = this.#failingSince === undefined;
    const since = (this.#failingSince ??= now);
    const expiry = this.#expiry();
    this.#room.scheduleAlarmBy(Math.min(retryAt(since, now), expiry > now ? expiry : Infinity));
    try {
      if (isFirst) this.#kv.put(FAILING_SINCE_KEY, since);
    } catch (error) {
      logError('note', this.#room.matchID, error);
    }
  }
}
