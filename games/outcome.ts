// The one reading of `ctx.gameover`, which a game may set to any value at all.

import type { Ctx, PlayerID } from 'boardgame.io';
import { winnersOf, type Outcome } from './traits';

/** The seats in a value that is a seat or a list of seats, as strings or as numbers. */
function seatsIn(value: unknown, numPlayers: number): PlayerID[] {
  const ids = [value].flat().filter((id) => typeof id === 'string' || typeof id === 'number');
  const isSeat = (id: string): boolean => /^(0|[1-9]\d*)$/.test(id) && Number(id) < numPlayers;
  return [...new Set(ids.map(String))].filter(isSeat);
}

/** A bare number or list says nothing: it may as well be a score or a ranking. */
function fieldsOf(gameover: unknown): Record<string, unknown> {
  if (gameover === 'draw') return { draw: true };
  if (typeof gameover === 'string') return { winner: gameover };
  return typeof gameover === 'object' && !Array.isArray(gameover) ? { ...gameover } : {};
}

/**
 * Who won, beside the game's own fields. Every seat in it is one of the match. Nothing if the match
 * goes on, or if it ended with a value that names neither a seat nor a draw.
 */
export function readOutcome(ctx: Pick<Ctx, 'gameover' | 'numPlayers'>): Outcome | undefined {
  if (ctx.gameover === undefined) return undefined;
  const { winner, winners, losers, draw, reason, by, ...own } = fieldsOf(ctx.gameover);
  const seats = (value: unknown): PlayerID[] => seatsIn(value, ctx.numPlayers);
  const [ender] = seats(by);
  const rest = {
    ...own,
    reason: typeof reason === 'string' ? reason : '',
    ...(ender && { by: ender }),
    ...(losers !== undefined && { losers: seats(losers) }),
  };
  if (draw) return { draw: true, ...(winners !== undefined && { winners: [] }), ...rest };

  // A `winners` that is no list is a count, not a seat.
  const all = seats([winner, Array.isArray(winners) ? winners : []].flat());
  if (all.length === 0) return undefined;
  const isListed = winners !== undefined || all.length > 1;
  return { winner: all[0], ...(isListed && { winners: all }), ...rest };
}

export type Result = 'won' | 'lost' | 'drawn' | 'aborted';

/** How a match ended for one seat. */
export function resultFor(outcome: Outcome, seat: PlayerID): Result {
  if (outcome.reason === 'aborted') return 'aborted';
  if (!('draw' in outcome)) return winnersOf(outcome).includes(seat) ? 'won' : 'lost';
  return outcome.losers?.includes(seat) ? 'lost' : 'drawn';
}

/**
 * The result when play cannot go on, and only these sides are left in it. A last side has won. Of
 * several none has, so they draw, and everybody else has lost.
 */
export function resultAmong(sidesLeft: PlayerID[][], seats: PlayerID[]) {
  const left = seats.filter((seat) => sidesLeft.flat().includes(seat));
  if (sidesLeft.length === 1) return { winner: left[0], winners: left };
  return drawAmong(left, seats);
}

export function drawAmong(drawn: PlayerID[], seats: PlayerID[]) {
  const losers = seats.filter((seat) => !drawn.includes(seat));
  return { draw: true, winners: [], ...(losers.length > 0 && { losers }) };
}

/** Whether everybody who plays at this screen has lost, so that there is nothing to celebrate. */
export function isDefeat(winners: readonly PlayerID[], mySeats: readonly PlayerID[] = []): boolean {
  return mySeats.length > 0 && !mySeats.some((seat) => winners.includes(seat));
}
