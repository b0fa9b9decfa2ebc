// A game's `table.leaveMove`, by which one of several sides gives up while the others play on. A
// player may resign at any time, so this is the one move that needs no turn.

import type { State } from 'boardgame.io';
import type { CreateGameReducer } from 'boardgame.io/internal';
import { seatsToMove, type TableGame } from '../games/traits';

type Reducer = ReturnType<typeof CreateGameReducer>;
type Rules = Pick<TableGame, 'table'>;

export function isLeaveMove({ table }: Rules, play: { type: string; name?: string }): boolean {
  return play.type === 'move' && play.name === table?.leaveMove;
}

/** boardgame.io's reducer, in which a seat is active for as long as its leave move takes. */
export function withLeaveMove(game: Rules, reducer: Reducer): Reducer {
  return (state, action) => {
    if (action.type !== 'MAKE_MOVE' || action.payload.type !== game.table?.leaveMove) {
      return reducer(state, action);
    }
    const { ctx } = state as State;
    const seat = action.payload.playerID;
    if (seatsToMove(ctx).includes(seat)) return reducer(state, action);

    const { activePlayers, _activePlayersNumMoves } = ctx;
    const opened = {
      ...ctx,
      activePlayers: { ...(activePlayers ?? { [ctx.currentPlayer]: null }), [seat]: null },
      // A copy, since the reducer counts in it.
      _activePlayersNumMoves: { ..._activePlayersNumMoves, [seat]: 0 },
    };
    const after = reducer({ ...state!, ctx: opened as State['ctx'] }, action);
    if (after.ctx.turn !== ctx.turn) return after;
    return { ...after, ctx: { ...after.ctx, activePlayers, _activePlayersNumMoves } };
  };
}
