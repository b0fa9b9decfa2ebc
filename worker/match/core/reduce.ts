// Runs boardgame.io's reducer on a play, and says why when the game does not take it.

import type { ActionShape, PlayerID, State } from 'boardgame.io';
import type { Play } from '../../../protocol/frames';
import { asJson } from '../../../protocol/json';
import type { HostedGame } from '../../hosted-game';
import { logError, withGameLogging } from '../../log';
import { Refused } from '../../refused';
import type { MatchState } from './model';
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

/** The reducer's result. Throws `Refused` if the game refuses the play or throws at it. */
export function reduce(match: MatchState, seat: PlayerID, play: Play, stacks: Stacks): State {
  const { state } = match.step;
  // A copy: boardgame.io writes into `ctx` and `plugins`, also on the way to refusing a move.
  const before = { ...state, ...asJson({ ctx: state.ctx, plugins: state.plugins }), ...stacks };
  try {
    const action = actionOf(match.game, seat, play);
    const { transients, ...after } = withGameLogging(match.header.matchID, () =>
      match.game.reduce(before, action),
    );
    if (!transients?.error) return after;
  } catch (error) {
    logError('move', match.header.matchID, error);
  }
  throw invalidMoveRefusal(match, seat, play);
}
