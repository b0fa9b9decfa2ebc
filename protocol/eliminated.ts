// Which seats a game has knocked out. boardgame.io has no such notion. A game can state it in its
// `table`; otherwise it is read from the turn order and from `endIf`, erring towards excluding nobody.

import type { Game, PhaseConfig, PlayerID, State } from 'boardgame.io';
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
import { attempt, tryPlay } from './trials';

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
function droppedFromOrder(game: Rules, { G, ctx }: Position): PlayerID[] {
  const taking = [...ctx.playOrder.map(String), ...seatsToMove(ctx)];
  const missing = seatsOf(ctx).filter((seat) => !taking.includes(seat));
  if (missing.length === 0 || isRound(game.phases?.[ctx.phase])) return [];
  // A game that goes on with one side in its order means to let the others back in.
  const sides = sidesOf(game, { G, ctx }).filter((side) => side.some((id) => taking.includes(id)));
  return sides.length > 1 || ctx.gameover !== undefined ? missing : [];
}

/** All seats but `survivor` are to fare as `model` does. */
interface Supposition {
  seats: PlayerID[];
  model: PlayerID;
  survivor: PlayerID;
  /** Only in their flags. Numbers for each seat may as well be scores, or the sizes of piles. */
  flagsOnly?: boolean;
}

/** One seat's entry with another's flags. */
function withFlagsOf(model: unknown, own: unknown): unknown {
  if (typeof model === 'boolean' || typeof own === 'boolean') return model;
  if (typeof own !== 'object' || own === null || Array.isArray(own)) return own;
  const [from, to] = [Object(model), own] as Record<string, unknown>[];
  const keys = Object.keys({ ...from, ...to });
  return Object.fromEntries(keys.map((key) => [key, withFlagsOf(from[key], to[key])]));
}

/** A value as it would then be, in its tables with an entry for each seat and its lists of seats. */
function suppose(value: unknown, supposition: Supposition, depth = MAX_DEPTH): unknown {
  if (typeof value !== 'object' || value === null || depth === 0) return value;
  const { seats, model, survivor, flagsOnly } = supposition;
  const members = value as Record<string, unknown>;
  const entryOf = (seat: PlayerID): unknown => {
    if (seat === survivor) return members[seat];
    return flagsOnly ? withFlagsOf(members[model], members[seat]) : members[model];
  };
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

/** Whether the seat would get no turn, if everybody simply ended theirs. */
function isPassedOver(game: Rules, position: Position, seat: PlayerID): boolean {
  const plugins = { random: { data: { seed: 'turns' } }, log: { data: {} }, events: { data: {} } };
  let state: State | undefined = { plugins, ...position, _stateID: 0, _undo: [], _redo: [] };
  for (let turn = 0; turn <= position.ctx.numPlayers * 2; turn++) {
    const playerID = seatsToMove(state.ctx)[0];
    state = tryPlay(game, state, { type: 'event', name: 'endTurn', args: [], playerID });
    if (!state || state.ctx.currentPlayer === seat) return false;
  }
  return true;
}

/** The seats of which it holds that, if all but one fared like them, that one would have won. */
function beatenByRules(game: Rules, position: Position): PlayerID[] {
  const { ctx } = position;
  if (!game.endIf || ctx.gameover !== undefined || sidesOf(game, position).length < 3) {
    return [];
  }
  // Everybody is told who is eliminated, so only what everybody sees is asked about.
  const seen = { G: attempt(() => asJson(seenOf(game, position, null))), ctx };
  const seats = seatsOf(ctx);
  const survivors = [...new Set([ctx.currentPlayer, ...seats])].slice(0, MAX_SURVIVORS);
  // One survivor might win for a reason of its own, such as its score.
  const isBeaten = (model: PlayerID, flagsOnly: boolean): boolean =>
    survivors.filter(
      (survivor) =>
        survivor !== model && survivorWins(game, seen, { seats, model, survivor, flagsOnly }),
    ).length > 1;
  return seats.filter(
    (seat) =>
      seat !== ctx.currentPlayer &&
      isBeaten(seat, false) &&
      (isBeaten(seat, true) || isPassedOver(game, position, seat)),
  );
}

export function eliminatedSeats(game: Rules, position: Position): PlayerID[] {
  const out = game.table?.eliminated?.(position).map(String) ?? [
    ...droppedFromOrder(game, position),
    ...beatenByRules(game, position),
  ];
  return seatsOf(position.ctx).filter((seat) => out.includes(seat));
}
