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

    const activePlayers = { ...(ctx.activePlayers ?? { [ctx.currentPlayer]: null }), [seat]: null };
    const after = reducer({ ...state!, ctx: { ...ctx, activePlayers } as State['ctx'] }, action);
    if (after.ctx.turn !== ctx.turn) return after;
    const { _activePlayersNumMoves } = ctx;
    const restored = { ...after.ctx, activePlayers: ctx.activePlayers, _activePlayersNumMoves };
    return { ...after, ctx: restored };
  };
}
