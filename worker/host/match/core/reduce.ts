// Runs boardgame.io's reducer on a play, and says why when the game does not take it.

import type { ActionShape, PlayerID, State } from 'boardgame.io';
import type { Problem } from '../../../../games/traits';
import type { Play } from '../../../../protocol/frames';
import { asJson } from '../../../../protocol/json';
import { undoProblem } from '../../../../protocol/undo';
import type { HostedGame } from '../../hosted-game';
import { logGameError, withGameLogging } from '../../log';
import { Refused } from '../../refused';
import type { MatchState } from './model';
import { findNonJsonLeftBy, findStateFault } from './state-faults';
import { viewOf } from './views';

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

function runReducer(match: MatchState, seat: PlayerID, play: Play, stacks: Stacks) {
  const { state } = match.step;
  // A copy: boardgame.io writes into `ctx` and `plugins`, also on the way to refusing a move.
  const before = { ...state, ...asJson({ ctx: state.ctx, plugins: state.plugins }), ...stacks };
  const action = actionOf(match.game, seat, play);
  return withGameLogging(match.header.matchID, () => match.game.reduce(before, action));
}

const nameOf = (play: Play): string => ('name' in play ? play.name : play.type);

/** Logs that the game has failed at a play. The player is not told how: that may hold a secret. */
export function gameFailure(
  match: MatchState,
  seat: PlayerID,
  play: Play,
  cause: unknown,
  detail = "The host's log has the error",
): Refused {
  const fields = { move: nameOf(play), seat, stateID: match.step.state._stateID };
  logGameError('move', match.header.matchID, cause, fields);
  const message = `The game failed at "${fields.move}". ${detail}`;
  return new Refused('game-failed', message, { cause });
}

/** The same for a state that cannot be stored. In a game with secrets, a path may hold one as a key. */
function stateFailure(match: MatchState, seat: PlayerID, play: Play, fault: string): Refused {
  const told = match.game.hasSecrets
    ? fault.replace(/^(G\.[\w$]+)[.[].* is/, 'Part of $1 is')
    : fault;
  return gameFailure(match, seat, play, new Error(fault), told);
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
    throw fault ? stateFailure(match, seat, play, fault) : gameFailure(match, seat, play, error);
  }
  const { transients, ...after } = result;
  if (transients?.error) throw invalidMoveRefusal(match, seat, play);
  const { game, header, step } = match;
  const fault = findStateFault(game, header.matchID, nameOf(play), after, step.state);
  if (fault) throw stateFailure(match, seat, play, fault);
  return after;
}
