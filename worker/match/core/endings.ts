// Endings that the table, not the game, brings about.

import type { PlayerID } from 'boardgame.io';
import { asJson } from '../../../protocol/json';
import { isSideOut, outOf, type TableReason } from '../../../protocol/table';
import { remainingAt } from './clock';
import { seatingOf, type MatchChange, type MatchState } from './model';

/**
 * Adds a last step that keeps the position and sets `ctx.gameover`. With no winners it is a draw.
 * `by` is the seat that brought it about.
 */
export function endMatch(
  match: MatchState,
  reason: TableReason,
  winners: PlayerID[],
  now: number,
  by?: PlayerID,
): MatchChange {
  const { game, step } = match;
  const { G, ctx, _stateID: from } = step.state;
  const result = winners.length > 0 ? { winner: winners[0] } : { draw: true };
  const gameover = asJson({ ...game.table.standing?.(G), ...result, winners, reason, by });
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

/**
 * Ends the match against the sides of these seats. Every other side that is not out wins or, if
 * there is none, every one that a bot has taken over.
 */
export function loseMatch(
  match: MatchState,
  reason: TableReason,
  losers: PlayerID[],
  now: number,
  by?: PlayerID,
): MatchChange {
  const seating = seatingOf(match);
  const isOther = (seats: PlayerID[]) => !seats.some((seat) => losers.includes(seat));
  const hasBot = (seats: PlayerID[]) => seats.some((id) => outOf(seating, id)?.bot !== undefined);
  const stillIn = seating.sides.filter(
    (seats, side) => isOther(seats) && !isSideOut(seating, side),
  );
  const sides = stillIn.length > 0 ? stillIn : seating.sides.filter(isOther).filter(hasBot);
  const winners = sides.flat().sort((a, b) => Number(a) - Number(b));
  return endMatch(match, reason, winners, now, by);
}
