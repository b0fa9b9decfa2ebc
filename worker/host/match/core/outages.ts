// Time in which the host could not be reached is charged to nobody. This works out when that was, if
// nothing has told the host, and what it does to a clock.

import type { PlayerID } from 'boardgame.io';
import { isLive, isPlaying } from '../../../../protocol/table';
import type { Outage } from '../../../../protocol/uptime';
import { flagOf, isRunningFor, withClockPaused } from './clock';
import { occupantOf, type MatchState, type PresenceSnapshot, type StoredStep } from './model';

/** A client waits up to three quarters of an outage's length between tries, and at most a minute. */
const RECONNECT = { share: 0.75, longestMs: 60_000, helloMs: 3000 };

/** How late an alarm is in the ordinary course of things, and how late Cloudflare's may be. */
const ALARM_DELAY_MS = { usual: 2000, longest: 60_000 };

function leftAtOf({ header }: MatchState, seat: PlayerID): number {
  return occupantOf(header, seat)?.leftAt ?? 0;
}

/** The seats that are connected, as far as the stored match says. */
export function seatsNotedPresent(match: MatchState): PlayerID[] {
  const { present = {} } = match.step;
  return Object.keys(present).filter((seat) => present[seat] === leftAtOf(match, seat));
}

/**
 * The outage of a match that has woken without a socket, if it shows one: the host dropped a seat
 * without noting that it left, or slept through a flag. It is taken to have begun at the match's last
 * write, since nothing says that the host was up any later.
 */
export function inferOutage(
  match: MatchState,
  hasDroppedSeats: boolean,
  now: number,
): Outage | undefined {
  const { header, step } = match;
  const from = Math.max(step.at, header.activeAt, ...header.seats.map(({ leftAt = 0 }) => leftAt));
  const flagAt = flagOf(match)?.at ?? Infinity;
  // A second outage, before anybody had reconnected after the first, drops no seat but still counts.
  const isUnsettled =
    step.reconnectBy !== undefined &&
    Object.keys(step.present ?? {}).length === 0 &&
    isLive(header.clock!) &&
    now < flagAt;
  if (hasDroppedSeats || isUnsettled) return { from, to: now };
  if (now - flagAt <= ALARM_DELAY_MS.usual) return undefined;
  // If the alarm may only have been late, no more than that lateness is given back.
  const earliest = now - flagAt > ALARM_DELAY_MS.longest ? 0 : flagAt - ALARM_DELAY_MS.longest;
  return { from: Math.max(from, earliest), to: now };
}

/** By when a client that kept trying through an outage is back. */
export function reconnectedAfter({ from, to }: Outage): number {
  const { share, longestMs, helloMs } = RECONNECT;
  return to + Math.round(Math.min((to - from) * share, longestMs)) + helloMs;
}

/**
 * The latest step, with its clock stopped from the start of an outage until clients have had time to
 * reconnect. It is the same step if that has been done, or if its time was up before the outage.
 */
export function withOutageRefunded(match: MatchState, { from, to }: Outage): StoredStep {
  const { step } = match;
  const reconnectBy = reconnectedAfter({ from, to });
  const flag = flagOf(match);
  const latest = Math.max(reconnectBy, step.reconnectBy ?? 0);
  // A clock may run for those who are back while the wait after an earlier, longer outage lasts.
  const isDone = latest === step.reconnectBy && (!flag || step.readyAt >= reconnectBy);
  if (to <= step.at || isDone || (flag && flag.at <= from)) return step;
  return { ...(flag ? withClockPaused(match, from, reconnectBy) : step), reconnectBy: latest };
}

/**
 * A step as a timed match stores it: with the seats that are `present`, and without a clock that
 * starts for somebody who may still be reconnecting after an outage.
 */
export function withPresenceNoted(
  after: MatchState,
  before: StoredStep,
  { seats }: PresenceSnapshot,
  now: number,
): StoredStep {
  // A player who returns alone to make a slow move is not listed, so their leaving needs no row.
  const isPassing = (id: PlayerID) =>
    seats.size === 1 &&
    !isLive(after.header.clock!) &&
    after.step.link.by === id &&
    leftAtOf(after, id) > 0 &&
    !isRunningFor(after, id);
  const staying = [...seats.keys()].filter((id) => !isPassing(id));
  const present = Object.fromEntries(staying.map((id) => [id, leftAtOf(after, id)]));
  const step = { ...after.step, present };
  const reconnectBy = Math.max(before.reconnectBy ?? 0, step.reconnectBy ?? 0);
  if (reconnectBy <= now) return step;
  const awaitsAbsent = Object.keys(after.header.seats).some(
    (id) => !seats.has(id) && isPlaying(after.header, id) && isRunningFor(after, id),
  );
  return { ...step, reconnectBy, readyAt: Math.max(step.readyAt, awaitsAbsent ? reconnectBy : 0) };
}
