// A match's clock. It is derived from the latest step, so neither starting nor running it writes
// anything. As in chess, a side's flag falls when its time is up.

import type { PlayerID } from 'boardgame.io';
import type { Play } from '../../../../protocol/frames';
import type { Limits } from '../../../../protocol/limits';
import {
  isPlaying,
  outOf,
  runningSides,
  timeLeftMs,
  type Clock,
  type TimeControl,
} from '../../../../protocol/table';
import {
  begunSides,
  sideOfSeat,
  sidesIn,
  standingOf,
  type MatchChange,
  type MatchState,
  type PresenceSnapshot,
  type Reached,
  type StoredStep,
} from './model';

/** Whether everybody who played against this side has left, with no stand-in. */
function isUnopposed(match: MatchState, side: number): boolean {
  const opponents = sidesIn(match).toSpliced(side, 1);
  const isFree = (seat: PlayerID) =>
    match.header.seats[Number(seat)].name === undefined && !outOf(match.header, seat);
  return opponents.length > 0 && opponents.every((seats) => seats.every(isFree));
}

function timedSides(match: MatchState): number[] {
  const begun = begunSides(match);
  const sides = standingOf(match)
    .awaited
    // Bots are not timed. They pause while nobody is connected, so a player could win by leaving.
    .filter((seat) => isPlaying(match.header, seat))
    .map((seat) => sideOfSeat(match, seat));
  return [...new Set(sides)].filter((side) => begun.includes(side) && !isUnopposed(match, side));
}

/** A cache, since every move needs the clock many times. */
const clocks = new WeakMap<MatchState, Clock>();

/** Nothing for an untimed match. */
export function clockOf(match: MatchState): Clock | undefined {
  const control = match.header.clock;
  if (!control) return undefined;
  let clock = clocks.get(match);
  if (!clock) clocks.set(match, (clock = deriveClock(match, control)));
  return clock;
}

function deriveClock(match: MatchState, control: TimeControl): Clock {
  const { step } = match;
  const { startedAt, clockWaits } = match.header;
  const remainingMs =
    step.remainingMs ?? sidesIn(match).map(() => Math.round(control.seconds * 1000));
  const sides = timedSides(match);
  if (startedAt === undefined || clockWaits || sides.length === 0) return { control, remainingMs };
  const running: Clock['running'] = { side: sides[0], since: Math.max(step.readyAt, startedAt) };
  if (step.timesAll && sides.length > 1) running.sides = sides;
  return { control, remainingMs, running };
}

export function isRunningFor(match: MatchState, seat: PlayerID): boolean {
  return runningSides(clockOf(match)).includes(sideOfSeat(match, seat));
}

/** Whether the seat's clock runs, and its time was up at `time`. */
export function isLate(match: MatchState, seat: PlayerID, time: number): boolean {
  const clock = clockOf(match);
  if (!clock?.running || !isRunningFor(match, seat)) return false;
  return time >= clock.running.since + clock.remainingMs[sideOfSeat(match, seat)];
}

/** The sides whose time is up first, all at the same moment, if nobody moves. */
export interface Flag {
  sides: number[];
  at: number;
}

export function flagOf(match: MatchState): Flag | undefined {
  const clock = clockOf(match);
  if (!clock?.running) return undefined;
  const sides = runningSides(clock);
  const least = Math.min(...sides.map((side) => clock.remainingMs[side]));
  return {
    sides: sides.filter((side) => clock.remainingMs[side] === least),
    at: clock.running.since + least,
  };
}

/** How much lag is forgiven, as a fraction of the clock's time: in all, and at one move of a bank. */
const LAG_SHARE = { ofClock: 0.09, atOnce: 0.02 };

/** The most lag that is taken off a side's next move, and so the most that a lying client gains. */
function lagCreditOf({ header, step }: MatchState, side: number, limits: Limits): number {
  const { kind, seconds } = header.clock!;
  const left = seconds * 1000 * LAG_SHARE.ofClock - (step.lagMs?.[side] ?? 0);
  const atOnce = kind === 'bank' ? seconds * 1000 * LAG_SHARE.atOnce : Infinity;
  return Math.max(0, Math.floor(Math.min(limits.lagCreditMs, left, atOnce)));
}

/** The step's `lagMs`, once `creditMs` of lag has been taken off a play. An increment earns its share. */
export function lagAfter(
  match: MatchState,
  seat: PlayerID,
  creditMs: number,
): number[] | undefined {
  const { header, step } = match;
  if (header.clock?.kind !== 'bank' || (creditMs === 0 && !step.lagMs)) return step.lagMs;
  const earned = header.clock.increment * 1000 * LAG_SHARE.ofClock;
  return sidesIn(match).map((seats, side) => {
    const used = step.lagMs?.[side] ?? 0;
    return seats.includes(seat) ? Math.max(0, Math.ceil(used + creditMs - earned)) : used;
  });
}

/** When the host acts on the flag. A connected side's move may still be on its way. */
export function flagDueAt(match: MatchState, presence: PresenceSnapshot, limits: Limits): number {
  const flag = flagOf(match);
  if (!flag) return Infinity;
  const isConnected = (side: number) =>
    sidesIn(match)[side].some((seat) => presence.seats.has(seat));
  const credits = flag.sides.filter(isConnected).map((side) => lagCreditOf(match, side, limits));
  return flag.at + Math.max(0, ...credits);
}

/** When a play that arrives `now` counts as made: earlier by the lag that its client reports. */
export function playedAt(
  match: MatchState,
  seat: PlayerID,
  { thinkMs }: Play,
  limits: Limits,
  now: number,
): number {
  if (thinkMs === undefined || !isRunningFor(match, seat)) return now;
  const lagMs = now - match.step.at - thinkMs;
  return now - Math.max(0, Math.min(lagMs, lagCreditOf(match, sideOfSeat(match, seat), limits)));
}

/** Each side's time when the clock is stopped at `time`. */
export function remainingAt(match: MatchState, time: number): number[] | undefined {
  const clock = clockOf(match);
  return clock?.remainingMs.map((_, side) => timeLeftMs(clock, side, time));
}

/**
 * The clock's fields of a move that `seat` made at `time`, which led to `after`. Only a move that the
 * game waited for adds to a clock. With a limit a move, a side that still owes its move in this turn
 * and stage runs on, and any other starts afresh.
 */
export function timeMove(
  match: MatchState,
  seat: PlayerID,
  time: number,
  after: Reached,
): Pick<StoredStep, 'remainingMs' | 'leftMs'> {
  const clock = clockOf(match);
  if (!clock) return {};
  const { control } = clock;
  const running = runningSides(clock);
  const mover = standingOf(match).awaited.includes(seat) ? sideOfSeat(match, seat) : -1;
  const { awaited } = standingOf(match, after);
  const { turn, activePlayers } = match.step.state.ctx;
  const keepsStage = (id: PlayerID): boolean =>
    after.state.ctx.activePlayers?.[id] === activePlayers?.[id];
  const stillOwes = (side: number): boolean =>
    side !== mover &&
    after.state.ctx.turn === turn &&
    awaited.some((id) => sideOfSeat(match, id) === side && keepsStage(id));
  const remainingMs = clock.remainingMs.map((_, side) => {
    const left = timeLeftMs(clock, side, time);
    const isRunning = running.includes(side);
    if (control.kind === 'move') {
      return isRunning && stillOwes(side) ? left : Math.round(control.seconds * 1000);
    }
    return isRunning && side === mover ? Math.round(left + control.increment * 1000) : left;
  });
  // A move that was made for a late seat leaves no time to go back to.
  const leftMs = running.includes(mover) ? timeLeftMs(clock, mover, time) || undefined : undefined;
  return { remainingMs, leftMs };
}

/**
 * Each side's time once these moves are taken back or undone. It is never more than the side has
 * now, nor than it had when it made one of them, so what the moves earned goes with them.
 */
export function remainingWithout(
  match: MatchState,
  removed: StoredStep[],
  time: number,
): number[] | undefined {
  return remainingAt(match, time)?.map((left, side) => {
    const own = removed.filter(({ link }) => sidesIn(match)[side].includes(link.by!));
    return Math.min(left, ...own.map(({ leftMs = Infinity }) => leftMs));
  });
}

/** The latest step, with the clock stopped as of `from` and going on at `until`. */
export function withClockPaused(match: MatchState, from: number, until: number): StoredStep {
  const { step } = match;
  return { ...step, remainingMs: remainingAt(match, from), readyAt: Math.max(step.readyAt, until) };
}

/** Starts a clock that waits, at `time`, for every side. */
export function startClock(match: MatchState, time: number): MatchChange {
  const step = { ...withClockPaused(match, time, time), begun: [...sidesIn(match).keys()] };
  return { header: { ...match.header, clockWaits: undefined }, step };
}
