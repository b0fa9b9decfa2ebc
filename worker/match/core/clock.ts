// A match's clock. It is derived from the latest step, so neither starting nor running it writes
// anything. As in chess, a side's flag falls when its time is up.

import type { PlayerID } from 'boardgame.io';
import { seatsToMove } from '../../../games/traits';
import type { Play } from '../../../protocol/frames';
import type { Limits } from '../../../protocol/limits';
import { sideOf, timeLeftMs, type Clock, type TimeControl } from '../../../protocol/table';
import {
  begunSides,
  isBot,
  sidesIn,
  type MatchState,
  type Presence,
  type StoredStep,
} from './model';

/** Whether everybody who played against this side has left their seat. */
function isUnopposed(match: MatchState, side: number): boolean {
  const opponents = sidesIn(match).toSpliced(side, 1).flat();
  const isFree = (seat: PlayerID) => match.header.seats[Number(seat)].name === undefined;
  return opponents.length > 0 && opponents.every(isFree);
}

function runningSide(match: MatchState): number | undefined {
  const begun = begunSides(match);
  return (
    seatsToMove(match.step.state.ctx)
      // Bots are not timed. They pause while nobody is connected, so a player could win by leaving.
      .filter((seat) => !isBot(match.header, seat))
      .map((seat) => sideOf({ sides: sidesIn(match) }, seat))
      .find((side) => begun.includes(side) && !isUnopposed(match, side))
  );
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
  const { startedAt } = match.header;
  const remainingMs =
    step.remainingMs ?? sidesIn(match).map(() => Math.round(control.seconds * 1000));
  const side = runningSide(match);
  if (startedAt === undefined || side === undefined) return { control, remainingMs };
  return { control, remainingMs, running: { side, since: Math.max(step.readyAt, startedAt) } };
}

export function isRunningFor(match: MatchState, seat: PlayerID): boolean {
  const running = clockOf(match)?.running;
  return running !== undefined && sidesIn(match)[running.side].includes(seat);
}

/** When the running side's time is up, if it makes no move. */
export function flagOf(match: MatchState): { side: number; at: number } | undefined {
  const clock = clockOf(match);
  if (!clock?.running) return undefined;
  const { side, since } = clock.running;
  return { side, at: since + clock.remainingMs[side] };
}

/** When the host ends the match on time. A connected side's move may still be on its way. */
export function flagDueAt(match: MatchState, presence: Presence, limits: Limits): number {
  const flag = flagOf(match);
  if (!flag) return Infinity;
  const connected = sidesIn(match)[flag.side].some((seat) => presence.seats.has(seat));
  return flag.at + (connected ? limits.lagCreditMs : 0);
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
  return now - Math.max(0, Math.min(lagMs, limits.lagCreditMs));
}

/** Each side's time when the clock is stopped at `time`. */
export function remainingAt(match: MatchState, time: number): number[] | undefined {
  const clock = clockOf(match);
  return clock?.remainingMs.map((_, side) => timeLeftMs(clock, side, time));
}

/** The clock's fields of a move that `seat` made at `time`. Only a move ever adds to a clock. */
export function timeMove(
  match: MatchState,
  seat: PlayerID,
  time: number,
): Pick<StoredStep, 'remainingMs' | 'leftMs'> {
  const clock = clockOf(match);
  if (!clock) return {};
  const { control, running } = clock;
  const mover = sideOf({ sides: sidesIn(match) }, seat);
  const remainingMs = clock.remainingMs.map((_, side) => {
    const left = timeLeftMs(clock, side, time);
    const isRunning = running?.side === side;
    if (control.kind === 'move') {
      return isRunning && side !== mover ? left : Math.round(control.seconds * 1000);
    }
    return isRunning && side === mover ? Math.round(left + control.increment * 1000) : left;
  });
  const leftMs = running?.side === mover ? timeLeftMs(clock, mover, time) : undefined;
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
