// What a game keeps from a viewer. The host and a game on one device both decide it here.
//
// - Of a state, a viewer gets what `playerView` and the plugins' views give, and never the seed.
// - Of a move, its player gets everything. Others get its arguments unless it has `redact`, but in a
//   game with a `playerView` only if it says `redact: false`: most arguments name a hidden card.
//   Nor do they get its name where that is the choice, as when all play `voteYes` or `voteNo` at once.
// - Whoever has had a seat has seen its secrets, so such a seat is dealt anew or not passed on.

import type { Ctx, Game, LogEntry, LongFormMove, Move, PlayerID, State } from 'boardgame.io';
import type { Move as PlayedMove, Position } from './traits';

/** Whether seats may see different states. */
export function hasSecrets(game: Game): boolean {
  return [game, ...(game.plugins ?? [])].some((part) => part.playerView !== undefined);
}

/** What a seat or a spectator sees of `G`. */
export function seenOf(
  { playerView }: Game,
  { G, ctx }: Position,
  viewer: PlayerID | null,
): unknown {
  if (!playerView) return G;
  // Before 0.50, it takes three arguments.
  const view = playerView as (...args: unknown[]) => unknown;
  return view.length > 1 ? view(G, ctx, viewer) : view({ G, ctx, playerID: viewer });
}

/** What stands for a spectator's view where the game's `playerView` fails to make one. */
export function blankView({ ctx, _stateID }: State): State {
  return { G: {}, ctx, plugins: {}, _stateID, _undo: [], _redo: [] };
}

/** Whether a spectator's `G` is that of `blankView`. */
export function isBlankView({ playerView }: Pick<Game, 'playerView'>, G: unknown): boolean {
  return Boolean(playerView) && JSON.stringify(G) === '{}';
}

/** Every move of the game, its phases and their stages. Several may share a name. */
function allMoves(game: Game): [string, Move][] {
  return [game, ...Object.values(game.phases ?? {})]
    .flatMap((part) => [part, ...Object.values(part.turn?.stages ?? {})])
    .flatMap(({ moves = {} }) => Object.entries(moves));
}

const redactOf = (move: Move): LongFormMove['redact'] =>
  typeof move === 'object' ? move.redact : undefined;

/** Whether a seat's holder learns anything that a spectator does not. */
export function seatsHoldSecrets(game: Game): boolean {
  return hasSecrets(game) || allMoves(game).some(([, move]) => redactOf(move));
}

/** Whether a move's or event's arguments are its player's secret, although it has no `redact`. */
export type HidesArguments = (type: 'move' | 'event', name: string) => boolean;

/** For each game, the names of the moves that all have a `redact`. Every move asks for them. */
const decidedMoves = new WeakMap<Game, Set<string>>();

function findDecidedMoves(game: Game): Set<string> {
  const moves = allMoves(game);
  const decided = new Set(moves.map(([name]) => name));
  for (const [name, move] of moves) if (redactOf(move) === undefined) decided.delete(name);
  decidedMoves.set(game, decided);
  return decided;
}

export function argumentRule(game: Game): HidesArguments {
  if (!hasSecrets(game)) return () => false;
  const decided = decidedMoves.get(game) ?? findDecidedMoves(game);
  return (type, name) => type === 'event' || !decided.has(name);
}

/**
 * The log with `redact` on each entry that needs it, for boardgame.io's filter to act on. That includes
 * the events that a move sets off: `endPhase` is logged with whatever the phase's `endIf` returned.
 */
export function withRedaction(log: LogEntry[], hides: HidesArguments): LogEntry[] {
  return log.map((entry) => {
    const { type, payload } = entry.action;
    const kind = type === 'MAKE_MOVE' ? 'move' : 'event';
    const hasArguments = ![undefined, null, true].includes(payload.args);
    const isSecret = hasArguments && hides(kind, payload.type!);
    return isSecret ? { ...entry, redact: true } : entry;
  });
}

/** Whether the seat shares its stage with others. Those that have left the stage still count. */
function isInSharedStage({ activePlayers, _activePlayersNumMoves }: Ctx, seat: PlayerID): boolean {
  if (!activePlayers) return false;
  const others = Object.keys(_activePlayersNumMoves ?? {}).filter((id) => id !== seat);
  const stillActive = others.filter((id) => id in activePlayers);
  if (stillActive.some((id) => activePlayers[id] === activePlayers[seat])) return true;
  return stillActive.length < others.length;
}

/**
 * Whether a move's name is a secret: several seats choose at once among moves without arguments. This
 * looks at nothing hidden, or a name that is withheld would tell as much as one that is given.
 */
export function isSecretChoice(
  game: Game,
  ctx: Ctx,
  played: PlayedMove & { playerID: PlayerID },
): boolean {
  const { name, args, playerID } = played;
  if (!isInSharedStage(ctx, playerID) || !argumentRule(game)('move', name)) return false;
  const phase = game.phases?.[ctx.phase];
  const stage = (phase?.turn ?? game.turn)?.stages?.[ctx.activePlayers![playerID]];
  const moves = stage?.moves ?? phase?.moves ?? game.moves ?? {};
  const arityOf = (move: Move): number => (typeof move === 'object' ? move.move : move).length;
  const arity = arityOf(moves[name]);
  // A move's first parameter is boardgame.io's, not an argument. Before 0.50 the second is too.
  if (args.length > 0 && arity !== 1) return false;
  return Object.values(moves).filter((move) => arityOf(move) <= Math.max(arity, 1)).length > 1;
}

/** What others get for the name of a move that is a secret choice. */
export const HIDDEN_NAME = '?';

/** A log entry as it is stored. */
export type MarkedEntry = LogEntry & { hidesName?: true };

export function withNamesHidden(log: MarkedEntry[], viewer: PlayerID | null): LogEntry[] {
  return log.map((marked) => {
    if (!marked.hidesName) return marked;
    const { hidesName: _, ...entry } = marked;
    const { action } = entry;
    if (action.payload.playerID === viewer) return entry;
    const payload = { ...action.payload, type: HIDDEN_NAME };
    return { ...entry, action: { ...action, payload } } as LogEntry;
  });
}
