// Asks a game what it would do, by running its code on a copy of a position. Nothing comes of a trial.

import type { ActionShape, Game, PlayerID, State } from 'boardgame.io';
import { CreateGameReducer } from 'boardgame.io/internal';
import type { Move } from '../games/traits';
import { asJson } from './json';

export type SeatMove = Move & { playerID: PlayerID };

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

/** The state that a move would lead to, or nothing if the game refuses it or fails. */
export function tryMove(game: Game, state: State, move: SeatMove): State | undefined {
  const payload = { type: move.name, args: asJson(move.args), playerID: move.playerID };
  const action: ActionShape.MakeMove = { type: 'MAKE_MOVE', payload };
  const after = attempt(() => CreateGameReducer({ game: { ...game } })(asJson(state), action));
  return after?._stateID === state._stateID ? undefined : after;
}
