// Asks a game what it would do, by running its code on a copy of a position. Nothing comes of a trial.

import type { ActionShape, Game, Move, State } from 'boardgame.io';
import { CreateGameReducer } from 'boardgame.io/internal';
import type { SeatPlay } from './export';
import { asJson } from './json';

export type NamedPlay = Extract<SeatPlay, { name: string }>;

export function toReducerAction(play: NamedPlay): ActionShape.MakeMove | ActionShape.GameEvent {
  const { type, name, args, playerID } = play;
  const payload = { type: name, args, playerID };
  return type === 'move' ? { type: 'MAKE_MOVE', payload } : { type: 'GAME_EVENT', payload };
}

/** What `run` gives, or nothing if it throws. What the game prints meanwhile is dropped. */
export function attempt<Result>(run: () => Result): Result | undefined {
  const { log, warn, error } = console;
  console.log = console.warn = console.error = () => {};
  try {
    return run();
  } catch {
    return undefined;
  } finally {
    Object.assign(console, { log, warn, error });
  }
}

const reducers = new WeakMap<Game, ReturnType<typeof CreateGameReducer>>();

/** The state that a play would lead to, or nothing if the game refuses it or fails. */
export function tryPlay(game: Game, state: State, play: NamedPlay): State | undefined {
  // A copy of the game: boardgame.io writes its defaults into it.
  if (!reducers.has(game)) reducers.set(game, CreateGameReducer({ game: { ...game } }));
  const after = attempt(() => reducers.get(game)!(asJson(state), toReducerAction(asJson(play))));
  return after?._stateID === state._stateID ? undefined : after;
}

/** Stands in for a move. It is given the move's `G`, and a function that makes the move on a `G`. */
export type MoveSpy = (G: unknown, makeMove: (G: unknown) => unknown) => unknown;

/** A game, a phase or a stage. */
type HasMoves = Pick<Game, 'moves' | 'turn' | 'phases'>;

function mapValues<Value>(record: Record<string, Value> = {}, map: (value: Value) => Value) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

/** A copy of the game with `spy` around each move. A plugin's `fnWrap` would be outside Immer's. */
export function withMoveSpy<Part extends HasMoves>(part: Part, spy: MoveSpy): Part {
  const { moves, turn, phases } = part;
  const inPart = <Inner extends HasMoves>(inner: Inner) => withMoveSpy(inner, spy);
  const around = (move: Move): Move => {
    if (typeof move === 'object') return { ...move, move: around(move.move) as typeof move.move };
    const method = move as (...args: unknown[]) => unknown;
    // Before 0.50, a move's first argument is `G` itself.
    return (first, ...rest) =>
      'G' in first && 'ctx' in first
        ? spy(first.G, (G) => method({ ...first, G }, ...rest))
        : spy(first, (G) => method(G, ...rest));
  };
  return {
    ...part,
    moves: moves && mapValues(moves, around),
    turn: turn && { ...turn, stages: mapValues(turn.stages, inPart) },
    phases: mapValues(phases, inPart),
  };
}
