/** Ringo through its boardgame.io definition, so that every rule and both kinds of draw apply. */

import type { State } from 'boardgame.io';
import { CreateGameReducer, InitializeGame } from 'boardgame.io/internal';
import { Ringo } from '../../games/ringo/game';
import type { RingoState } from '../../games/ringo/match';
import type { RingoMove } from '../../games/ringo/rules';
import type { RingoSetup } from '../../games/ringo/setup';
import type { TableGame } from '../../games/traits';
import { toReducerAction } from '../../protocol/trials';
import { findBot, type ArenaBot, type Player } from './bots';

export type GameState = State<RingoState>;
type Action = Awaited<ReturnType<Player['play']>>['action'];

const reduce = CreateGameReducer({ game: Ringo });

export function findRingoBot(name: string): ArenaBot {
  return findBot(Ringo as TableGame, name);
}

export function startGame(setupData: RingoSetup): GameState {
  return InitializeGame({ game: Ringo, numPlayers: 2, setupData });
}

export function afterMove(state: GameState, { from, to }: RingoMove): GameState {
  const playerID = state.ctx.currentPlayer;
  return after(state, toReducerAction({ type: 'move', name: 'move', args: [from, to], playerID }));
}

export async function afterBot(state: GameState, bot: Player): Promise<GameState> {
  return after(state, (await bot.play(state, state.ctx.currentPlayer)).action);
}

function after(state: GameState, action: Action): GameState {
  const next = reduce(state, action);
  if (next._stateID > state._stateID) return next;
  throw new Error(`The game refused the move ${JSON.stringify(action.payload.args)}`);
}
