// Asks a game what it would do, by running its code on a copy of a position. Nothing comes of a trial.

import type { ActionShape, Game, State } from 'boardgame.io';
import { CreateGameReducer } from 'boardgame.io/internal';
import type { SeatPlay } from './export';
import { asJson } from './json';

export type NamedPlay = Extract<SeatPlay, { name: string }>;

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
  const type = play.type === 'move' ? 'MAKE_MOVE' : 'GAME_EVENT';
  const payload = { type: play.name, args: asJson(play.args), playerID: play.playerID };
  const reduce = CreateGameReducer({ game: { ...game } });
  const after = attempt(() => reduce(asJson(state), { type, payload } as ActionShape.Any));
  return after?._stateID === state._stateID ? undefined : after;
}
