// Seats that go out of a match: by running out of time, resigning, leaving or being claimed as gone.
// The game's fallback decides whether the match ends there, or goes on with a stand-in.

import type { PlayerID } from 'boardgame.io';
import { seatsToMove } from '../../../games/traits';
import { isPlaying, isSideOut, outOf, type OutReason } from '../../../protocol/table';
import { fallbackKindOf, playsOn } from './fallbacks';
import { loseMatch } from './endings';
import { seatingOf, sidesIn, statusOf, type MatchChange, type MatchState } from './model';
import { reseat, vacateSeat } from './seats';

/** With a limit a move, a seat is out once it has run out of time this often in a row. */
export const MAX_MISSED_MOVES = 3;

/** Whether there is nothing left to play for: no person plays, or no side has an opponent. */
function isDecided(match: MatchState): boolean {
  const seating = seatingOf(match);
  const { seats } = match.header;
  const hasPerson = seats.some(({ name }, id) => name !== undefined && isPlaying(seating, `${id}`));
  const contenders = seating.sides.filter(
    (members, side) =>
      !isSideOut(seating, side) || members.some((seat) => outOf(seating, seat)?.bot !== undefined),
  );
  return !hasPerson || contenders.length < Math.min(2, seating.sides.length);
}

/** Takes these seats out of the match together. Their clocks stop as of `stoppedAt`. */
export function dropOut(
  match: MatchState,
  seats: PlayerID[],
  reason: OutReason,
  now: number,
  stoppedAt = now,
): MatchChange {
  const { game, header: before, step } = match;
  const kind = fallbackKindOf(game, reason);
  const isNamed = seats.length === 1 && (kind !== undefined || reason === 'resignation');
  const lose = (): MatchChange =>
    loseMatch(match, reason, seats, now, isNamed ? seats[0] : undefined);
  if (!playsOn(game, reason)) return lose();

  const bot = kind === 'bot' ? (game.table.botLevel ?? game.botLevels[0]) : undefined;
  const added = seats.map((seat) => ({ seat, reason, after: step.state._stateID, bot }));
  const header = {
    ...before,
    out: [...(before.out ?? []), ...added],
    // An offer was made to the table as it stood.
    offer: undefined,
    closedOffer: undefined,
    activeAt: now,
  };
  return isDecided({ ...match, header }) ? lose() : reseat(match, header, stoppedAt);
}

/** The seats of sides whose time is up: those that are out by it, and those that only miss a move. */
export function lateSeats(
  match: MatchState,
  sides: number[],
): { out: PlayerID[]; missing: PlayerID[] } {
  const { game, header, step } = match;
  const people = sides
    .flatMap((side) => sidesIn(match)[side])
    .filter((seat) => isPlaying(header, seat));
  // Partners share a bank, so none of them has any time left.
  if (header.clock?.kind === 'bank') return { out: people, missing: [] };
  const late = seatsToMove(step.state.ctx).filter((seat) => people.includes(seat));
  const isExcused = (seat: PlayerID): boolean =>
    fallbackKindOf(game, 'time') === 'move' &&
    (step.missed ?? []).filter((id) => id === seat).length + 1 < MAX_MISSED_MOVES;
  return { out: late.filter((seat) => !isExcused(seat)), missing: late.filter(isExcused) };
}

/** Frees a person's seat. Unless the game has a fallback for that, it waits for somebody else. */
export function leaveSeat(match: MatchState, seat: PlayerID, now: number): MatchChange {
  const vacated = vacateSeat(match, seat, now);
  const after = { ...match, ...vacated };
  const waits = fallbackKindOf(match.game, 'abandonment') === undefined;
  if (waits || statusOf(after) !== 'playing' || outOf(after.header, seat)) return vacated;
  return { ...vacated, ...dropOut(after, [seat], 'abandonment', now) };
}
