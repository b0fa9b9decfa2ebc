// Asks a game what it would do, by running its code on a copy of a position. Nothing comes of a trial.

import type { ActionShape, Game, State } from 'boardgame.io';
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

/** The state that a play would lead to, or nothing if the game refuses it or fails. */
export function tryPlay(game: Game, state: State, play: NamedPlay): State | undefined {
  const action = toReducerAction(asJson(play));
  const reduce = CreateGameReducer({ game: { ...game } });
  const after = attempt(() => reduce(asJson(state), action));
  return after?._stateID === state._stateID ? undefined : after;
}
