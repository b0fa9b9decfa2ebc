// Seats that go out of a match: by running out of time, resigning, leaving or being claimed as gone.
// The game's fallback decides whether the match ends there, or goes on with a stand-in.

import type { PlayerID } from 'boardgame.io';
import type { Play } from '../../../../protocol/frames';
import { fallbackFor, otherSides } from '../../../../protocol/permissions';
import {
  contendingSides,
  isPlaying,
  type OutReason,
  type OutSeat,
} from '../../../../protocol/table';
import { loseMatch } from './endings';
import {
  seatingOf,
  sideOfSeat,
  sidesIn,
  standingOf,
  statusOf,
  type MatchChange,
  type MatchState,
} from './model';
import { reseat } from './seats';

/** With a limit a move, a seat is out once it has run out of time this often in a row. */
const MAX_MISSED_MOVES = 3;

function peopleOfSides(match: MatchState, sides: number[]): PlayerID[] {
  return sides.flatMap((side) => sidesIn(match)[side]).filter((id) => isPlaying(match.header, id));
}

/** Whether there is nothing left to play for: no person plays, or no side has an opponent. */
function isDecided(match: MatchState): boolean {
  const seating = seatingOf(match);
  const { seats, sides, out = [], eliminated = [] } = seating;
  const hasPerson = seats.some(({ name }, id) => name !== undefined && isPlaying(seating, `${id}`));
  const takenOver = out
    .filter(({ seat, bot }) => bot !== undefined && !eliminated.includes(seat))
    .map(({ seat }) => sideOfSeat(match, seat));
  const opponents = new Set([...contendingSides(seating), ...takenOver]);
  return !hasPerson || opponents.size < Math.min(2, sides.length);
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
  const seating = seatingOf(match);
  const isStated = game.fallbacks?.[reason] !== undefined;
  const { botLevels, fallbacks, skipsLeavers } = game;
  const kind = fallbackFor({ ...seating, botLevels, fallbacks, skipsLeavers }, reason, seats);
  const isNamed = isStated || reason === 'resignation' || otherSides(seating, ...seats).length > 1;
  const by = seats.length === 1 && isNamed ? seats[0] : undefined;
  // The match does not need a seat that has been knocked out, unless the game still waits for it.
  const isIdle = (seat: PlayerID): boolean =>
    Boolean(seating.eliminated?.includes(seat)) && !standingOf(match).awaited.includes(seat);
  const isNeeded = !seats.every(isIdle);
  if (kind === 'end' && isNeeded) return loseMatch(match, reason, seats, now, by);

  // Unless the game says otherwise, a player acts for their whole side.
  const sides = [...new Set(seats.map((seat) => sideOfSeat(match, seat)))];
  const going = isStated || !isNeeded ? seats : peopleOfSides(match, sides);
  const bot = kind === 'bot' ? (game.table.botLevel ?? botLevels[0]) : undefined;
  const skipped = kind === 'skip' || undefined;
  const added = going.map((seat) => ({ seat, reason, after: step.state._stateID, bot, skipped }));
  const header = {
    ...before,
    out: [...(before.out ?? []), ...added],
    // An offer was made to the table as it stood.
    offer: undefined,
    closedOffer: undefined,
    activeAt: now,
  };
  if (isNeeded && isDecided({ ...match, header })) return loseMatch(match, reason, seats, now, by);
  return reseat(match, header, stoppedAt);
}

/** The leave move that is owed for a seat that has gone out, and that the rules still have in play. */
export function leaveMoveFor(match: MatchState, { seat, skipped }: OutSeat): Play | undefined {
  const isOwed = skipped && !standingOf(match).eliminated?.includes(seat);
  if (!isOwed || statusOf(match) === 'over') return undefined;
  const name = match.game.table.leaveMove!;
  return { type: 'move', name, args: [], stateID: match.step.state._stateID };
}

/** The seats of sides whose time is up: those that are out by it, and those that only miss a move. */
export function lateSeats(
  match: MatchState,
  sides: number[],
): { out: PlayerID[]; missing: PlayerID[] } {
  const { game, header, step } = match;
  const people = peopleOfSides(match, sides);
  // Partners share a bank, so none of them has any time left.
  if (header.clock?.kind === 'bank') return { out: people, missing: [] };
  const late = standingOf(match).awaited.filter((seat) => people.includes(seat));
  const onlyMisses = (seat: PlayerID): boolean =>
    game.fallbacks?.time === 'move' &&
    (step.missed ?? []).filter((id) => id === seat).length + 1 < MAX_MISSED_MOVES;
  return { out: late.filter((seat) => !onlyMisses(seat)), missing: late.filter(onlyMisses) };
}
