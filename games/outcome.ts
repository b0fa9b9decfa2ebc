// The one reading of `ctx.gameover`, which a game may set to any value at all.

import type { Ctx, PlayerID } from 'boardgame.io';
import { seatsOf, sidesOf, winnersOf, type Outcome, type TableGame } from './traits';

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

type Ending = Pick<Ctx, 'gameover' | 'numPlayers'>;
export type Rules = Pick<TableGame, 'table'>;

/**
 * Who won, beside the game's own fields. Every seat in it is one of the match. Nothing if the match
 * goes on, or if it ended with a value that names neither a seat nor a draw. With the `game`, its
 * `table.outcome` reads such a value, and a loser's partners in `G` lose too.
 */
export function readOutcome(ctx: Ending, game: Rules = {}, G?: unknown): Outcome | undefined {
  if (ctx.gameover === undefined) return undefined;
  try {
    return (
      readFields(ctx, game, G) ??
      readFields({ ...ctx, gameover: game.table?.outcome?.(ctx.gameover) }, game, G)
    );
  } catch {
    // A match must be able to end, whatever the game's own code makes of that.
    return undefined;
  }
}

function readFields(ctx: Ending, game: Rules, G: unknown): Outcome | undefined {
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
  if (all.length === 0) {
    const lost = seats([own.loser, Array.isArray(losers) ? losers : []].flat());
    // A `winner` that is no seat, such as a team, is one that only the game can name.
    if (lost.length === 0 || (winner ?? undefined) !== undefined) return undefined;
    const left = sidesOf(game, { G, ctx }).filter((side) => !side.some((id) => lost.includes(id)));
    return { ...rest, losers: lost, ...resultAmong(left, seatsOf(ctx)) };
  }
  const isListed = winners !== undefined || all.length > 1;
  return { winner: all[0], ...(isListed && { winners: all }), ...rest };
}

export type Result = 'won' | 'lost' | 'drawn' | 'aborted';

export const POINTS: Record<Result, number> = { won: 1, drawn: 0.5, lost: 0, aborted: 0 };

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
  return { draw: true as const, winners: [], ...(losers.length > 0 && { losers }) };
}

/** Whether everybody who plays at this screen has lost, so that there is nothing to celebrate. */
export function isDefeat(winners: readonly PlayerID[], mySeats: readonly PlayerID[] = []): boolean {
  return mySeats.length > 0 && !mySeats.some((seat) => winners.includes(seat));
}
