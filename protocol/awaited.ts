// Of the seats that may move, those that a game waits for. boardgame.io has no such notion. A game can
// state it in its `table`; otherwise it is read from the stages, and from how the game has been played.

import type { Ctx, Game, PlayerID, State, TurnConfig } from 'boardgame.io';
import { hasSecrets, seenOf } from '../games/secrets';
import { seatsToMove, type Position, type TableGame } from '../games/traits';
import { keepsRole } from './crossing';
import { eliminatedSeats } from './eliminated';
import type { SeatPlay } from './export';
import { attempt, tryPlay, type NamedPlay } from './trials';

type Rules = Game & Pick<TableGame, 'table'>;

/** What play has shown of a game whose stages do not count their seats' moves. */
export interface Habits {
  /** The phase, or `''` outside any, in which the current player has played a whole turn alone. */
  inTurns?: string;
  /** How many of each active seat's moves were asides, such as chat, which fulfil nothing. */
  asides?: Record<PlayerID, number>;
  /** The active seats whose last other move said that they are ready. */
  ready?: PlayerID[];
}

const MAX_TRIES = 12;

/** How authors name a stage in which a seat only looks on. */
const IDLE_STAGE = /^(wait(ing)?|idle|inactive|passive|watch(ing)?|spectat\w+|observ\w+)$/i;

/** How they name a move by which a seat says that it has finished. */
const READY_MOVE = /^(set|mark|player)?(ready|done|confirm|finish|lock)/i;

/** The seats that pass the test or, if none does, all of them. */
function preferring(seats: PlayerID[], test: (seat: PlayerID) => boolean): PlayerID[] {
  const passed = seats.filter(test);
  return passed.length > 0 ? passed : seats;
}

const turnOf = (game: Game, ctx: Ctx): TurnConfig =>
  game.phases?.[ctx.phase]?.turn ?? game.turn ?? {};

const movesMade = (ctx: Ctx, seat: PlayerID): number => ctx._activePlayersNumMoves?.[seat] ?? 0;

const progressOf = (ctx: Ctx, seat: PlayerID, { asides }: Habits): number =>
  movesMade(ctx, seat) - (asides?.[seat] ?? 0);

const isCounted = (ctx: Ctx, seat: PlayerID): boolean =>
  ctx._activePlayersMaxMoves?.[seat] !== undefined;

/** Whether several seats are active in no stage and with no count of moves, as by `ActivePlayers.ALL`. */
export function isOpenToAll(ctx: Ctx): boolean {
  return ctx.activePlayers?.[ctx.currentPlayer] === null && !isCounted(ctx, ctx.currentPlayer);
}

/** Whether the seat is active only beside the current player's turn, and not in a stage with them. */
function isBystander({ activePlayers, currentPlayer }: Ctx, seat: PlayerID): boolean {
  const stage = activePlayers?.[currentPlayer];
  return (
    seat !== currentPlayer &&
    stage !== undefined &&
    (stage === null || stage !== activePlayers![seat])
  );
}

/**
 * Whether a bot that the game does not wait for may move. A bystander reacts only once to each
 * awaited move, or two bots could answer each other for ever.
 */
export function mayBotReact(ctx: Ctx, seat: PlayerID, hasReacted: boolean): boolean {
  return !(hasReacted && isBystander(ctx, seat));
}

/** Whether all the active seats share this one's stage, and each has made a move in it. */
export function haveAllPlayed(ctx: Ctx, seat: PlayerID, habits: Habits = {}): boolean {
  const hasPlayed = (id: PlayerID): boolean =>
    ctx.activePlayers?.[id] === ctx.activePlayers?.[seat] && progressOf(ctx, id, habits) > 0;
  return habits.inTurns !== (ctx.phase ?? '') && seatsToMove(ctx).every(hasPlayed);
}

/** Whether the game's `ai.enumerate` says that the seat has nothing to do. */
export function listsNothing({ ai }: Game, { G, ctx }: Position, seat: PlayerID): boolean {
  return attempt(() => ai?.enumerate(structuredClone(G), ctx, seat).length) === 0;
}

/**
 * Whether a move could be made again and again, each time with a new effect or never with any. It is
 * tried on a spectator's view and with other dice, so that the answer tells no secret.
 */
function isAside(game: Game, state: State, move: NamedPlay): boolean {
  const plugins = { ...state.plugins, random: { data: { seed: 'aside' } } };
  const states: State[] = [{ ...state, plugins, G: attempt(() => seenOf(game, state, null)) }];
  // A round that ends once every seat has moved would end within so many.
  const tries = Math.min(state.ctx.numPlayers + 1, MAX_TRIES);
  while (states.length <= tries) {
    const after = tryPlay(game, states.at(-1)!, move);
    if (!after || !keepsRole(state.ctx, after.ctx, move.playerID)) return false;
    if (after.plugins.random.data.prngstate) return false;
    states.push(after);
  }
  const { size } = new Set(states.map(({ G }) => JSON.stringify(G)));
  return size === 1 || size === states.length;
}

/** The habits once `play` has led from one state to the other. */
export function habitsAfter(
  game: Game,
  habits: Habits | undefined,
  [before, after]: [State, State],
  play: SeatPlay,
): Habits | undefined {
  const { ctx } = before;
  const { playerID: seat } = play;
  const active = seatsToMove(ctx);
  if (active.length < 2 && !habits?.asides && !habits?.ready) return habits;

  const { inTurns, asides = {}, ready = [] } = habits ?? {};
  const hasEnded = after.ctx.turn !== ctx.turn;
  const isAlone = active.every((id) => id === seat || progressOf(ctx, id, { asides }) === 0);
  if (hasEnded && isAlone && seat === ctx.currentPlayer && isOpenToAll(ctx)) {
    return { inTurns: ctx.phase ?? '' };
  }
  // boardgame.io counts anew whenever the active players are set.
  const goesOn = (id: PlayerID): boolean =>
    !hasEnded &&
    movesMade(after.ctx, id) === movesMade(ctx, id) + Number(id === seat && play.type === 'move');
  const kept = {
    inTurns,
    asides: Object.fromEntries(Object.entries(asides).filter(([id]) => goesOn(id))),
    ready: ready.filter(goesOn),
  };
  if (play.type === 'move' && goesOn(seat) && !isCounted(ctx, seat)) {
    if (isAside(game, before, play)) kept.asides[seat] = (asides[seat] ?? 0) + 1;
    else {
      const others = kept.ready.filter((id) => id !== seat);
      kept.ready = READY_MOVE.test(play.name) ? [...others, seat] : others;
    }
  }
  if (Object.keys(kept.asides).length + kept.ready.length > 0) return kept;
  return inTurns === undefined ? undefined : { inTurns };
}

/** Whether the seat's stage is one to wait in: by its name, or as it offers only part of another's moves. */
function onlyLooksOn(game: Game, ctx: Ctx, seat: PlayerID): boolean {
  const movesOf = (stage: string): string[] | undefined => {
    const moves = turnOf(game, ctx).stages?.[stage]?.moves;
    return moves && Object.keys(moves);
  };
  const stage = ctx.activePlayers![seat];
  const own = movesOf(stage);
  if (IDLE_STAGE.test(stage) || own?.length === 0) return true;
  const isPartOf = (more: string[] = []): boolean =>
    own !== undefined && own.length < more.length && own.every((name) => more.includes(name));
  return Object.values(ctx.activePlayers!).some((other) => isPartOf(movesOf(other)));
}

/** Whether a move of the current player's has called the seat into a stage that it does not always have. */
function isCalledOn(game: Game, ctx: Ctx, seat: PlayerID): boolean {
  const stage = ctx.activePlayers![seat];
  const isStanding = JSON.stringify(turnOf(game, ctx).activePlayers)?.includes(`"${stage}"`);
  const isMidTurn = (ctx.numMoves ?? 0) > movesMade(ctx, ctx.currentPlayer);
  return stage !== null && isBystander(ctx, seat) && isMidTurn && !isStanding;
}

function inferAwaited(game: Game, position: Position, active: PlayerID[], habits: Habits) {
  const { ctx } = position;
  const { currentPlayer, activePlayers: stages } = ctx;
  const progress = (seat: PlayerID): number => progressOf(ctx, seat, habits);
  // Everybody is told who is awaited, which must not show whether a hidden hand holds a reply.
  const mayTell = (seat: PlayerID): boolean =>
    !hasSecrets(game) || seat === currentPlayer || movesMade(ctx, seat) > 0;
  const able = preferring(active, (seat) => !(mayTell(seat) && listsNothing(game, position, seat)));
  const owing = able.filter((id) => movesMade(ctx, id) < (ctx._activePlayersMinMoves?.[id] ?? 0));
  if (owing.length > 0) return owing;

  const busy = preferring(able, (seat) => !onlyLooksOn(game, ctx, seat));
  const called = busy.filter((seat) => isCalledOn(game, ctx, seat) && progress(seat) === 0);
  if (called.length > 0) return called;

  // A seat in another stage than the current player's may react to their turn, but need not.
  const isLed = busy.includes(currentPlayer);
  const peers = isLed ? busy.filter((seat) => stages![seat] === stages![currentPlayer]) : busy;
  const unready = preferring(peers, (seat) => !habits.ready?.includes(seat));
  const least = Math.min(...unready.map(progress));
  const behind = unready.filter((seat) => isCounted(ctx, seat) || progress(seat) === least);
  // Whether all move at once or take turns, the game waits for a current player who has yet to move.
  const leads = habits.inTurns === (ctx.phase ?? '') || progress(currentPlayer) === 0;
  return isLed && isOpenToAll(ctx) && leads ? [currentPlayer] : behind;
}

/** There is at least one, unless nobody may move. Pass `eliminated` if it is known: it is costly to find. */
export function awaitedSeats(
  game: Rules,
  position: Position,
  habits: Habits = {},
  eliminated?: PlayerID[],
): PlayerID[] {
  const toMove = seatsToMove(position.ctx);
  if (toMove.length < 2) return toMove;
  const stated = game.table?.awaited?.(position).map(String);
  if (stated) return preferring(toMove, (seat) => stated.includes(seat));
  const out = eliminated ?? eliminatedSeats(game, position);
  const active = preferring(toMove, (seat) => !out.includes(seat));
  return inferAwaited(game, position, active, habits);
}
