/** The Web Worker in which bots think. `BotWorker` starts it. */
import type { PlayerID, State } from 'boardgame.io';
import { expose } from 'comlink';
import { createBot, type BotOptions } from '../../games/bots';
import type { Move } from '../../games/traits';

export interface BotRequest {
  gameName: string;
  options: BotOptions;
  state: State;
  playerID: PlayerID;
}

async function findMove({ gameName, options, state, playerID }: BotRequest): Promise<Move> {
  const { action } = await createBot(gameName, options).play(state, playerID);
  return { name: action.payload.type, args: action.payload.args as unknown[] };
}

export type FindMove = typeof findMove;

expose(findMove);
