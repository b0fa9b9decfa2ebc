import type { PlayerID, State } from 'boardgame.io';
import { expose } from 'comlink';
import { createBot } from '../../games/bots';
import type { Move } from '../../games/traits';

export interface Question {
  gameName: string;
  options: Parameters<typeof createBot>[1];
  state: State;
  playerID: PlayerID;
}

async function think({ gameName, options, state, playerID }: Question): Promise<Move> {
  const { action } = await createBot(gameName, options).play(state, playerID);
  return { name: action.payload.type, args: action.payload.args as unknown[] };
}

export type Think = typeof think;

expose(think);
