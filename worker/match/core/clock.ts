// A match's clock. It is derived from the latest step, so neither starting nor running it writes
// anything. As in chess, a side's flag falls when its time is up.

import type { PlayerID } from 'boardgame.io';
import { seatsToMove } from '../../../games/traits';
import { sideOf, timeLeftMs, type Clock } from '../../../protocol/table';
import { occupantOf, sidesIn, type MatchState } from './model';

/** Nothing for an untimed match. */
export function clockOf(match: MatchState): Clock | undefined {
  const { header, step } = match;
  const { clock: control, startedAt } = header;
  if (!control) return undefined;
  const sides = sidesIn(match);
  const remainingMs = step.remainingMs ?? sides.map(() => Math.round(control.seconds * 1000));
  // Bots are not timed. They pause while nobody is connected, so a player could win by leaving.
  const person = seatsToMove(step.state.ctx).find(
    (seat) => occupantOf(header, seat)?.bot === undefined,
  );
  if (startedAt === undefined || person === undefined) return { control, remainingMs };
  const running = { side: sideOf({ sides }, person), since: Math.max(step.readyAt, startedAt) };
  return { control, remainingMs, running };
}

/** When the running side's flag falls, if it makes no move. */
export function flagOf(match: MatchState): { side: number; at: number } | undefined {
  const clock = clockOf(match);
  if (!clock?.running) return undefined;
  const { side, since } = clock.running;
  return { side, at: since + clock.remainingMs[side] };
}

/** Each side's time when the clock is stopped at `now`, by a move of `mover` or by the table. */
export function remainingAt(
  match: MatchState,
  now: number,
  mover?: PlayerID,
): number[] | undefined {
  const clock = clockOf(match);
  return clock?.remainingMs.map((_, side) => {
    const { control, running } = clock;
    const left = timeLeftMs(clock, side, now);
    const moved = mover !== undefined && sidesIn(match)[side].includes(mover);
    if (!moved || running?.side !== side) return left;
    return Math.round(
      control.kind === 'move' ? control.seconds * 1000 : left + control.increment * 1000,
    );
  });
}
