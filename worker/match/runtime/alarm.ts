import type { Limits } from '../../../protocol/limits';
import { OPEN_TABLE_LEASE_MS } from '../../directory';
import { botTurnOf } from '../core/bots';
import { flagOf } from '../core/clock';
import type { Match } from '../core/model';
import { isOpenTable, type Presence } from '../core/table';

const DAY_MS = 86_400_000;

/** How long to wait before trying again what failed: a write, a bot, the directory. */
export const RETRY_MS = 10_000;

/** workerd can lose an alarm that its own handler sets for the present moment. */
const SOONEST_MS = 5;

export function expiryOf({ header, step }: Match, limits: Limits): number {
  if (header.deserted) return 0;
  const started = header.startedAt !== undefined || step.moved.length > 0;
  if (!started) return header.createdAt + limits.unstartedDays * DAY_MS;
  return Math.max(header.activeAt, step.at) + limits.idleDays * DAY_MS;
}

/** Bots play only for somebody who is there to see it. */
export function botDueAt(match: Match, presence: Presence, limits: Limits): number {
  const turn = presence.seats.size + presence.spectators > 0 ? botTurnOf(match) : undefined;
  return turn ? turn.readyAt + limits.botPauseMs : Infinity;
}

/** The earliest moment at which a match has something to do by itself. */
export function nextDueAt(match: Match, presence: Presence, limits: Limits, now: number): number {
  return Math.min(
    expiryOf(match, limits),
    flagOf(match)?.at ?? Infinity,
    botDueAt(match, presence, limits),
    match.header.relistAt ?? Infinity,
    isOpenTable(match, presence) ? now + OPEN_TABLE_LEASE_MS / 2 : Infinity,
  );
}

/** An object's one alarm. Setting it costs a row, so it is only ever moved sooner. */
export class Alarm {
  readonly #storage: DurableObjectStorage;
  #setFor = Infinity;

  constructor(ctx: DurableObjectState) {
    this.#storage = ctx.storage;
    void ctx.blockConcurrencyWhile(async () => {
      this.#setFor = (await ctx.storage.getAlarm()) ?? Infinity;
    });
  }

  ringBy(time: number): void {
    const wanted = Math.max(Math.ceil(time), Date.now() + SOONEST_MS);
    if (wanted >= this.#setFor) return;
    this.#setFor = wanted;
    // If this write fails, the runtime holds back all output and restarts the object.
    void this.#storage.setAlarm(wanted);
  }

  rang(): void {
    this.#setFor = Infinity;
  }
}
