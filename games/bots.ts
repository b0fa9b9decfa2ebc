// `tavolo/bots`: the bots of Ringo and Carrom.

import type { Bot } from 'boardgame.io/ai';
import { carromStrategy } from './carrom/bot/strategy';
import { ringoStrategy } from './ringo/bot/strategy';
import { RUNGS, type Strategy } from './strategy';
import { StrategyBot, type BotOptions } from './strategy-bot';

export type { BotOptions };

// A bot is given only states of its own game, so the list need not know their types.
const STRATEGIES = new Map<string, Strategy<never>>([
  ['ringo', ringoStrategy],
  ['carrom', carromStrategy],
]);

/** The levels of each game that fit about 200 ms of CPU a move, and so may run on a server. */
export const SERVER_LEVELS: Record<string, number[]> = {
  ringo: [...RUNGS],
  carrom: [...RUNGS],
};

export function createBot(gameName: string, options: BotOptions): Bot {
  const strategy = STRATEGIES.get(gameName);
  if (!strategy) {
    const games = [...STRATEGIES.keys()].join(', ');
    throw new RangeError(`No bot plays "${gameName}": the games are ${games}`);
  }
  return new StrategyBot(strategy, { ...options });
}
