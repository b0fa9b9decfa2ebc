// What a match does by itself: expire, lose on time, move for a bot, report to the directory, call
// `onGameOver`. The alarm sets it off or, when that is late or lost, the next request or frame.

import { retryAt } from '../../backoff';
import { logError } from '../../log';
import { Refused } from '../../refused';
import { randomText } from '../../secrets';
import { botDueAt, botFaultOf, botTurnOf, chooseBotPlay, withBotFault } from '../core/bots';
import { DAY_MS } from '../core/expiry';
import type { MatchState } from '../core/model';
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
      await this.#playBotIfDue(room.requireMatch());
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

  async #playBotIfDue(match: MatchState): Promise<void> {
    const room = this.#room;
    const turn = botTurnOf(match);
    if (!turn || Date.now() < botDueAt(match, room.presence(), room.settings.limits)) return;
    // A takeback or an ending may come while the bot is thinking.
    const isStillToMove = () => room.requireMatch().step === match.step;
    try {
      const play = await chooseBotPlay(match, turn, randomText());
      await room.refreshTime();
      room.settleFlag();
      if (isStillToMove()) room.play(turn.seat, play);
    } catch (error) {
      logError('bot', room.matchID, error);
      if (isStillToMove()) this.#noteBotFault(error);
    }
  }

  /** The table says why for as long as it lasts. The refusal is for clients that read no table. */
  #noteBotFault(error: unknown): void {
    const room = this.#room;
    const match = room.requireMatch();
    const limit =
      error instanceof Refused && error.info.code === 'too-many-moves' ? error.info : undefined;
    const header = withBotFault(match, limit ? 'too-many-moves' : 'failed', Date.now());
    room.commit({ header }, { type: 'bot-fault' });
    if (botFaultOf(match)) return;
    room.attendance.tell(
      limit ?? { code: 'unavailable', message: 'The bot could not move. It will try again.' },
    );
  }
}
