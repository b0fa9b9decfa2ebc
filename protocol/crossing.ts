// Plays that cross: one seat's move arrives after another's, which its player had not seen yet.

import type { Ctx, PlayerID, State } from 'boardgame.io';
import { seatsToMove } from '../games/traits';

/** Whether the seat is asked the same thing before and after a play. */
export function keepsRole(before: Ctx, after: Ctx, seat: PlayerID): boolean {
  const roleIn = (ctx: Ctx): string =>
    [ctx.turn, ctx.phase, ctx.activePlayers?.[seat], seatsToMove(ctx).includes(seat)].join();
  return roleIn(before) === roleIn(after);
}

/** A `null` is an empty place or a hidden card, so it may be filled, or go. A flag may be raised. */
function isKept(before: unknown, after: unknown): boolean {
  if (before === after || before === null || (before === false && after === true)) return true;
  if (typeof before !== 'object') return false;
  const members = Object(after) as Record<string, unknown>;
  return Object.entries(before).every(([key, value]) => isKept(value, members[key]));
}

/** Whether a seat's view has only gained something: all that the seat saw is still in its place. */
export function onlyAdds(before: State, after: State): boolean {
  return isKept(before.G, after.G) && isKept(before.plugins, after.plugins);
}
