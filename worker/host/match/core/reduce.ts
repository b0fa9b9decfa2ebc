// Runs boardgame.io's reducer on a play, and says why when the game does not take it, fails at it,
// or makes a state that cannot be stored.

import type { ActionShape, PlayerID, State } from 'boardgame.io';
import { CreateGameReducer } from 'boardgame.io/internal';
import { seatsToMove, type Problem } from '../../../../games/traits';
import type { Play } from '../../../../protocol/frames';
import { asJson, copyJson } from '../../../../protocol/json';
import { describeBadMover, describeNonJson } from '../../../../protocol/state-faults';
import { attempt, withMoveSpy } from '../../../../protocol/trials';
import { undoProblem } from '../../../../protocol/undo';
import type { HostedGame } from '../../hosted-game';
import { GameFault, Refused } from '../../refused';
import type { MatchState } from './model';
import { viewOf } from './views';

/** `warning` says where JSON has changed the state that a game made. It is for the log, not for storage. */
export type WithWarning<Made> = Made & { warning?: string };

const ACTION_TYPES = { move: 'MAKE_MOVE', event: 'GAME_EVENT', undo: 'UNDO', redo: 'REDO' };

export type Stacks = Pick<State, '_undo' | '_redo'>;

function invalidMoveRefusal({ game, step }: MatchState, seat: PlayerID, play: Play): Refused {
  let problem: Problem | undefined = play.type === 'undo' ? undoProblem('undo-final') : undefined;
  try {
    // The game is given only this seat's view, so that its explanation cannot leak a secret.
    if (play.type === 'move')
      problem = game.table.checkMove?.(viewOf(game, step, seat).state, play);
  } catch {
    // Arguments that break a move may break its check too. The refusal stands unexplained.
  }
  return new Refused('invalid-move', problem?.message ?? `Invalid ${play.type}`, { problem });
}

function actionOf({ table }: HostedGame, playerID: PlayerID, play: Play): ActionShape.Any {
  const { name = null, args: sent = null } = 'name' in play ? play : {};
  const args = play.type === 'move' && table.usedArgs ? table.usedArgs(play) : sent;
  const payload = { type: name, args, playerID };
  return { type: ACTION_TYPES[play.type], payload } as ActionShape.Any;
}

const nameOf = (play: Play): string => ('name' in play ? play.name : play.type);

/** The game has failed at a play. The player is not told how: that may hold a secret. */
export function gameFailure(
  match: MatchState,
  seat: PlayerID,
  play: Play,
  cause: unknown,
  detail = "The host's log has the error",
): GameFault {
  const at = { move: nameOf(play), seat, stateID: match.step.state._stateID };
  return new GameFault(`The game failed at "${at.move}". ${detail}`, cause, at);
}

/**
 * Why `state` cannot be stored, if it cannot. `clean` is a state that has been. A permissive host goes
 * on with what JSON keeps, as the stock server does with a database, and only gives a `warning`.
 */
export function checkState(
  game: HostedGame,
  state: State,
  clean?: State,
): { fault?: string; warning?: string } {
  const nonJson = describeNonJson(state, clean);
  if (!game.permissive) return { fault: nonJson ?? describeBadMover(state) };
  // The stock server plays on with any current player, as long as the active ones are seats.
  return { fault: describeBadMover(state, seatsToMove(state.ctx)), warning: nonJson };
}

/**
 * Outside production builds boardgame.io itself throws at a move that leaves a class in `G`, without
 * saying where. This finds the place, by having `run` make the move again in a copy of the game.
 */
function findNonJson({ written }: HostedGame, run: (reducer: HostedGame['reduce']) => void) {
  let fault: string | undefined;
  const game = withMoveSpy(written, (G, makeMove) => {
    const result = makeMove(G);
    fault = describeNonJson({ G: result ?? G });
    return result;
  });
  attempt(() => run(CreateGameReducer({ game })));
  return fault;
}

/** The reducer's result. Throws `Refused` if the game refuses the play or fails at it. */
export function reduce(
  match: MatchState,
  seat: PlayerID,
  play: Play,
  { _undo, _redo }: Stacks,
): { result: State; warning?: string } {
  const { game, step } = match;
  const run = (reducer: HostedGame['reduce']) => {
    // Copies: boardgame.io writes into `ctx` and `plugins`, also on the way to refusing a move.
    const [ctx, plugins] = [copyJson(step.state.ctx), copyJson(step.state.plugins)];
    return reducer({ ...step.state, ctx, plugins, _undo, _redo }, actionOf(game, seat, play));
  };
  const stateFailure = (fault: string): GameFault => {
    // In a game with secrets, a path may hold one as a key.
    const told = game.hasSecrets ? fault.replace(/^(G\.[\w$]+)[.[].* is/, 'Part of $1 is') : fault;
    return gameFailure(match, seat, play, new Error(fault), told);
  };
  let result;
  try {
    result = run(game.reduce);
  } catch (error) {
    const isNotJson = error instanceof Error && error.message.startsWith('Move state is not JSON');
    const fault = isNotJson && findNonJson(game, run);
    throw fault ? stateFailure(fault) : gameFailure(match, seat, play, error);
  }
  if (result.transients?.error) throw invalidMoveRefusal(match, seat, play);
  const { fault, warning } = checkState(game, result, step.state);
  if (fault) throw stateFailure(fault);
  return { result, warning };
}

/** The state after boardgame.io's `PLAYER_LEAVE`. Nothing if it refuses, as for the last player. */
export function reduceLeave({ game, step }: MatchState, seat: PlayerID): State | undefined {
  const action = { type: 'PLAYER_LEAVE', payload: { type: null, args: null, playerID: seat } };
  try {
    const { transients, ...result } = game.reduce(asJson(step.state), action as ActionShape.Any);
    if (transients?.error) return undefined;
    const { fault } = checkState(game, result, step.state);
    if (fault && result.ctx.gameover === undefined) throw new Error(fault);
    return result;
  } catch (cause) {
    const at = { move: 'onPlayerLeave', seat, stateID: step.state._stateID };
    throw new GameFault(
      "The game failed at onPlayerLeave. The host's log has the error",
      cause,
      at,
    );
  }
}
