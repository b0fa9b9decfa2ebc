// Endings that the table, not the game, brings about. A seat that has gone out or been knocked out
// has lost already, so it shares in no win and no draw.

import type { LogEntry, PlayerID } from 'boardgame.io';
import { drawAmong, resultAmong } from '../../../../games/outcome';
import { asJson } from '../../../../protocol/json';
import { otherSides } from '../../../../protocol/permissions';
import { isContending, type OutReason, type TableReason } from '../../../../protocol/table';
import { remainingAt } from './clock';
import { seatingOf, sidesIn, type MatchChange, type MatchState } from './model';

/** A side that has written more than this share of a full log has filled it by itself. */
const FLOODING_SHARE = 0.9;

/** Adds a last step that keeps the position and sets `ctx.gameover`. `by` is the seat that caused it. */
function endWith(
  match: MatchState,
  result: object,
  reason: TableReason,
  now: number,
  by?: PlayerID,
): MatchChange {
  const { game, step } = match;
  const { G, ctx, _stateID: from } = step.state;
  const gameover = asJson({ ...game.table.standing?.(G), ...result, reason, by });
  return {
    step: {
      state: { ...step.state, ctx: { ...ctx, gameover }, _stateID: from + 1 },
      log: [],
      link: { origin: from + 1, from },
      at: now,
      readyAt: now,
      moved: step.moved,
      begun: step.begun,
      remainingMs: remainingAt(match, now),
    },
  };
}

const allSeats = ({ header }: MatchState): PlayerID[] => Object.keys(header.seats);

/** The seats that can still win, by side, apart from the sides of `losers`. */
function contenders(match: MatchState, losers: PlayerID[] = []): PlayerID[][] {
  const seating = seatingOf(match);
  return otherSides(seating, ...losers).map((side) =>
    seating.sides[side].filter((seat) => isContending(seating, seat)),
  );
}

export function abortMatch(match: MatchState, now: number, by?: PlayerID): MatchChange {
  return endWith(match, { draw: true, winners: [] }, 'aborted', now, by);
}

export function drawMatch(match: MatchState, reason: TableReason, now: number): MatchChange {
  return endWith(match, drawAmong(contenders(match).flat(), allSeats(match)), reason, now);
}

/** Ends the match against the sides of these seats. If they are all that were left, they draw. */
export function loseMatch(
  match: MatchState,
  reason: OutReason,
  losers: PlayerID[],
  now: number,
  by?: PlayerID,
): MatchChange {
  const left = contenders(match, losers);
  if (left.length === 0 && contenders(match).length > 1) return drawMatch(match, reason, now);
  // By `'end'`, a game says that all who are left win together.
  const winTogether = match.game.fallbacks?.[reason] === 'end' && left.length > 0;
  const result = resultAmong(winTogether ? [left.flat()] : left, allSeats(match));
  return endWith(match, result, reason, now, by);
}

/**
 * Ends a match that has reached the host's limits, as a draw. A side that has filled the log by itself
 * loses, or it could escape any defeat by moving to and fro.
 */
export function endFullMatch(match: MatchState, log: LogEntry[], now: number): MatchChange {
  const lengths = sidesIn(match).map((seats) => {
    return JSON.stringify(log.filter(({ action }) => seats.includes(action.payload.playerID)))
      .length;
  });
  const total = lengths.reduce((sum, length) => sum + length);
  const flooding = sidesIn(match).find((_, side) => lengths[side] > total * FLOODING_SHARE);
  const left = contenders(match, flooding);
  if (!flooding || left.length === 0) return drawMatch(match, 'too-long', now);
  return endWith(match, resultAmong(left, allSeats(match)), 'too-long', now);
}
