// What a position says of its seats beyond who may move: whom the game waits for, and whom it has
// knocked out. boardgame.io has neither notion. A game can state them in its `table`; otherwise they
// are read from its turn order and stages, erring towards timing nobody and excluding nobody.

import type { Ctx, Game, PhaseConfig, PlayerID } from 'boardgame.io';
import { hasSecrets } from './secrets';
import { seatsToMove, sidesOf, type Position, type TableGame } from './traits';

type Rules = Game & Pick<TableGame, 'table'>;

export function seatsOf({ numPlayers }: Pick<Ctx, 'numPlayers'>): PlayerID[] {
  return Array.from({ length: numPlayers }, (_, seat) => `${seat}`);
}

/** The seats that pass the test or, if none does, all of them. */
function preferring(seats: PlayerID[], test: (seat: PlayerID) => boolean): PlayerID[] {
  const passed = seats.filter(test);
  return passed.length > 0 ? passed : seats;
}

/** Whether a phase says when it ends or what follows. boardgame.io fills both in, taking no argument. */
function isRound({ endIf, next }: PhaseConfig = {}): boolean {
  if (typeof next !== 'function') return Boolean(endIf ?? next);
  return Boolean(endIf?.length || next.length || (next as () => string | null)());
}

/**
 * The seats that the rules have knocked out. By default these are the seats that are missing from
 * the turn order, unless the order will start afresh, as it does when a round of bidding ends.
 */
export function eliminatedSeats(game: Rules, position: Position): PlayerID[] {
  const { ctx } = position;
  const stated = game.table?.eliminated?.(position).map(String);
  if (stated) return seatsOf(ctx).filter((seat) => stated.includes(seat));

  const taking = [...ctx.playOrder.map(String), ...seatsToMove(ctx)];
  const missing = seatsOf(ctx).filter((seat) => !taking.includes(seat));
  if (missing.length === 0 || isRound(game.phases?.[ctx.phase])) return [];
  // A game that goes on with one side in its order means to let the others back in.
  const sides = sidesOf(game, ctx.numPlayers).filter((side) =>
    side.some((id) => taking.includes(id)),
  );
  return sides.length > 1 || ctx.gameover !== undefined ? missing : [];
}

/** Whether the game's `ai.enumerate` says that the seat has nothing to do. */
export function listsNothing({ ai }: Game, { G, ctx }: Position, seat: PlayerID): boolean {
  try {
    return ai?.enumerate(structuredClone(G), ctx, seat).length === 0;
  } catch {
    return false;
  }
}

const movesMade = (ctx: Ctx, seat: PlayerID): number => ctx._activePlayersNumMoves?.[seat] ?? 0;

const isCounted = (ctx: Ctx, seat: PlayerID): boolean =>
  ctx._activePlayersMaxMoves?.[seat] !== undefined;

function hasMoves(game: Game, position: Position, seat: PlayerID): boolean {
  const { ctx } = position;
  const { stages } = game.phases?.[ctx.phase]?.turn ?? game.turn ?? {};
  const moves = stages?.[ctx.activePlayers![seat]]?.moves;
  if (moves && Object.keys(moves).length === 0) return false;
  // Everybody is told who is awaited, which must not show whether a hidden hand holds a reply.
  const mayTell = !hasSecrets(game) || seat === ctx.currentPlayer || movesMade(ctx, seat) > 0;
  return !(mayTell && listsNothing(game, position, seat));
}

/** Whether several seats are active in no stage and with no count of moves, as by `ActivePlayers.ALL`. */
function isOpenToAll(ctx: Ctx): boolean {
  return ctx.activePlayers?.[ctx.currentPlayer] === null && !isCounted(ctx, ctx.currentPlayer);
}

/**
 * Whether a play by `seat` has ended a turn that was open to all, and in which nobody else has moved.
 * That shows a phase to be played in turns, with the others active only to chat or the like.
 */
export function endsSoloTurn(before: Ctx, after: Ctx, seat: PlayerID): boolean {
  const isAlone = seatsToMove(before).every((id) => id === seat || movesMade(before, id) === 0);
  return (
    isOpenToAll(before) && seat === before.currentPlayer && isAlone && after.turn !== before.turn
  );
}

/** Whether the seat is active only beside the current player's turn, and not in a stage with them. */
export function isBystander({ activePlayers, currentPlayer }: Ctx, seat: PlayerID): boolean {
  const stage = activePlayers?.[currentPlayer];
  return (
    seat !== currentPlayer &&
    stage !== undefined &&
    (stage === null || stage !== activePlayers![seat])
  );
}

function inferAwaited(game: Game, position: Position, active: PlayerID[], inTurns: boolean) {
  const { ctx } = position;
  const { currentPlayer, activePlayers: stages } = ctx;
  const able = preferring(active, (seat) => hasMoves(game, position, seat));
  const owing = able.filter((id) => movesMade(ctx, id) < (ctx._activePlayersMinMoves?.[id] ?? 0));
  if (owing.length > 0) return owing;

  const isLed = able.includes(currentPlayer);
  // Whether all move at once or take turns, the game waits for a current player who has yet to move.
  const leadsAlone = isOpenToAll(ctx) && (inTurns || movesMade(ctx, currentPlayer) === 0);
  if (isLed && leadsAlone) return [currentPlayer];
  // A seat in another stage than the current player's may react to their turn, but need not.
  const peers = isLed ? able.filter((seat) => stages![seat] === stages![currentPlayer]) : able;
  return preferring(peers, (seat) => isCounted(ctx, seat) || movesMade(ctx, seat) === 0);
}

/**
 * Of the seats that may move, those that the game waits for. There is at least one. `inTurns` says
 * that this phase has had a turn for which `endsSoloTurn` held.
 */
export function awaitedSeats(game: Rules, position: Position, inTurns = false): PlayerID[] {
  const toMove = seatsToMove(position.ctx);
  if (toMove.length < 2) return toMove;
  const stated = game.table?.awaited?.(position).map(String);
  if (stated) return preferring(toMove, (seat) => stated.includes(seat));
  const eliminated = eliminatedSeats(game, position);
  const active = preferring(toMove, (seat) => !eliminated.includes(seat));
  return inferAwaited(game, position, active, inTurns);
}
