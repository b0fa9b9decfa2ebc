/** The Web Worker in which bots think. The page of a local game starts it. */
import type { PlayerID, State } from 'boardgame.io';
import { expose } from 'comlink';
import BOTS from 'virtual:tavolo/bots';
import { createGenericBot } from '../../games/generic-bot';
import { StrategyBot, type BotOptions } from '../../games/strategy-bot';
import type { Move } from '../../games/traits';

interface BotRequest {
  gameName: string;
  options: BotOptions;
  state: State;
  playerID: PlayerID;
}

/** A move or an event. Nothing if the bot has none, or fails to find one. */
export type BotChoice = (Move & { type?: 'event' }) | undefined;

async function findMove({ gameName, options, state, playerID }: BotRequest): Promise<BotChoice> {
  try {
    const given = BOTS[gameName];
    const bot =
      typeof given === 'function'
        ? new StrategyBot(given, options)
        : createGenericBot(given, options);
    const { action } = await bot.play(state, playerID);
    if (!action) return undefined;
    const { type: name, args = [] } = action.payload;
    const move = { name, args: Array.isArray(args) ? args : [args] };
    return action.type === 'GAME_EVENT' ? { ...move, type: 'event' } : move;
  } catch (error) {
    console.error(error);
    return undefined;
  }
}

const calls = { findMove };

export type BotCalls = typeof calls;

expose(calls);
