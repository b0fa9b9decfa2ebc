// Which seats a game has knocked out. boardgame.io has no such notion. A game can state it in its
// `table`; otherwise it is read from the turn order and from `endIf`, erring towards excluding nobody.

import type { Ctx, Game, PhaseConfig, PlayerID } from 'boardgame.io';
import { readOutcome } from '../games/outcome';
import { seenOf } from '../games/secrets';
import {
  seatsOf,
  seatsToMove,
  sidesOf,
  winnersOf,
  type Position,
  type TableGame,
} from '../games/traits';
import { asJson } from './json';
import { attempt } from './trials';

type Rules = Game & Pick<TableGame, 'table'>;

/** How deep in `G` the facts of each seat are looked for. */
const MAX_DEPTH = 3;

/** How many seats are tried as the last one standing. */
const MAX_SURVIVORS = 8;

/** Whether a phase is meant to end. boardgame.io fills in an `endIf` and a `next` that take no argument. */
function isRound({ endIf, next, moves = {} }: PhaseConfig = {}): boolean {
  const sources = Object.values(moves).map((move) => String('move' in move ? move.move : move));
  if (sources.some((source) => /\b(set|end)Phase\b/.test(source))) return true;
  if (typeof next !== 'function') return Boolean(endIf ?? next);
  return Boolean(endIf?.length || next.length || (next as () => string | null)());
}

/** The seats that are missing from the turn order, unless it will start afresh, as after a round of bidding. */
function droppedFromOrder(game: Rules, ctx: Ctx): PlayerID[] {
  const taking = [...ctx.playOrder.map(String), ...seatsToMove(ctx)];
  const missing = seatsOf(ctx).filter((seat) => !taking.includes(seat));
  if (missing.length === 0 || isRound(game.phases?.[ctx.phase])) return [];
  // A game that goes on with one side in its order means to let the others back in.
  const sides = sidesOf(game, ctx.numPlayers).filter((side) =>
    side.some((id) => taking.includes(id)),
  );
  return sides.length > 1 || ctx.gameover !== undefined ? missing : [];
}

/** All seats but `survivor` are to fare as `model` does. */
interface Supposition {
  seats: PlayerID[];
  model: PlayerID;
  survivor: PlayerID;
}

/** A value as it would then be, in its tables with an entry for each seat and its lists of seats. */
function suppose(value: unknown, supposition: Supposition, depth = MAX_DEPTH): unknown {
  if (typeof value !== 'object' || value === null || depth === 0) return value;
  const { seats, model, survivor } = supposition;
  const members = value as Record<string, unknown>;
  const entryOf = (seat: PlayerID): unknown => members[seat === survivor ? seat : model];
  const areSeats = (ids: unknown[]): boolean =>
    ids.length > 0 && ids.every((id) => seats.includes(String(id)));

  if (Array.isArray(value)) {
    if (value.length === seats.length) return seats.map(entryOf);
    if (!areSeats(value)) return value;
    const listed = value.map(String);
    const ids = seats.filter((seat) => listed.includes(seat === survivor ? seat : model));
    return typeof value[0] === 'number' ? ids.map(Number) : ids;
  }
  const entries = areSeats(Object.keys(value))
    ? seats.map((seat) => [seat, entryOf(seat)]).filter(([, entry]) => entry !== undefined)
    : Object.entries(value).map(([key, member]) => [key, suppose(member, supposition, depth - 1)]);
  return Object.fromEntries(entries);
}

/** Whether the game's `endIf` would then make the survivor the winner. */
function survivorWins(game: Rules, position: Position, supposition: Supposition): boolean {
  const G = suppose(position.G, supposition) as object;
  const { playOrder, numPlayers } = position.ctx;
  const order = playOrder.length < numPlayers ? suppose(playOrder, supposition) : playOrder;
  const ctx = { ...position.ctx, playOrder: order };
  // Before 0.50, the first argument is `G` itself.
  const endIf = game.endIf as (first: unknown, ctx: unknown) => unknown;
  const outcome = readOutcome({
    gameover: attempt(() => endIf({ ...G, G, ctx }, ctx)),
    numPlayers,
  });
  return outcome !== undefined && winnersOf(outcome).join() === supposition.survivor;
}

/** The seats of which it holds that, if all but one fared like them, that one would have won. */
function beatenByRules(game: Rules, position: Position): PlayerID[] {
  const { ctx } = position;
  if (!game.endIf || ctx.gameover !== undefined || sidesOf(game, ctx.numPlayers).length < 3) {
    return [];
  }
  // Everybody is told who is eliminated, so only what everybody sees is asked about.
  const seen = { G: attempt(() => asJson(seenOf(game, position, null))), ctx };
  const seats = seatsOf(ctx);
  const survivors = [...new Set([ctx.currentPlayer, ...seats])].slice(0, MAX_SURVIVORS);
  // One survivor might win for a reason of its own, such as its score.
  return seats.filter(
    (model) =>
      survivors.filter(
        (survivor) => survivor !== model && survivorWins(game, seen, { seats, model, survivor }),
      ).length > 1,
  );
}

export function eliminatedSeats(game: Rules, position: Position): PlayerID[] {
  const out = game.table?.eliminated?.(position).map(String) ?? [
    ...droppedFromOrder(game, position.ctx),
    ...beatenByRules(game, position),
  ];
  return seatsOf(position.ctx).filter((seat) => out.includes(seat));
}
