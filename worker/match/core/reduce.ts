// Runs boardgame.io's reducer on a play, and says why when the game does not take it.

import type { ActionShape, PlayerID, State } from 'boardgame.io';
import type { Play } from '../../../protocol/frames';
import { asJson } from '../../../protocol/json';
import type { HostedGame } from '../../hosted-game';
import { logGameError, withGameLogging } from '../../log';
import { Refused } from '../../refused';
import type { MatchState } from './model';
import { describeNonJson, findNonJsonLeftBy, logNonJson } from './non-json';
import { viewOf } from './views';

const ACTION_TYPES = { move: 'MAKE_MOVE', event: 'GAME_EVENT', undo: 'UNDO', redo: 'REDO' };

export type Stacks = Pick<State, '_undo' | '_redo'>;

function invalidMoveRefusal({ game, step }: MatchState, seat: PlayerID, play: Play): Refused {
  let problem;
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

function runReducer(match: MatchState, seat: PlayerID, play: Play, stacks: Stacks) {
  const { state } = match.step;
  // A copy: boardgame.io writes into `ctx` and `plugins`, also on the way to refusing a move.
  const before = { ...state, ...asJson({ ctx: state.ctx, plugins: state.plugins }), ...stacks };
  const action = actionOf(match.game, seat, play);
  return withGameLogging(match.header.matchID, () => match.game.reduce(before, action));
}

const nameOf = (play: Play): string => ('name' in play ? play.name : play.type);

/** Logs that the game has failed at a play. The player is not told how: that may hold a secret. */
function gameFailure(match: MatchState, seat: PlayerID, play: Play, cause: unknown): Refused {
  const fields = { move: nameOf(play), seat, stateID: match.step.state._stateID };
  logGameError('move', match.header.matchID, cause, fields);
  const message = `The game failed at "${fields.move}". The host's log has the error`;
  return new Refused('game-failed', message, { cause });
}

/** The reducer's result. Throws `Refused` if the game refuses the play or fails at it. */
export function reduce(match: MatchState, seat: PlayerID, play: Play, stacks: Stacks): State {
  const run = () => runReducer(match, seat, play, stacks);
  let result;
  try {
    result = run();
  } catch (error) {
    const isNotJson = error instanceof Error && error.message.startsWith('Move state is not JSON');
    const fault = isNotJson && findNonJsonLeftBy(match.game, run);
    throw gameFailure(match, seat, play, fault ? new Error(describeNonJson(fault)) : error);
  }
  const { transients, ...after } = result;
  if (transients?.error) throw invalidMoveRefusal(match, seat, play);
  logNonJson(match.header.matchID, nameOf(play), after, match.step.state);
  return after;
}
