import { STEPS } from '../../games/strategy';

/** What a game says of its bot. Every `GameCard` is one. */
export interface BotLevels {
  botLevels?: readonly number[];
}

/** A level's step of the ladder, from 1. It is 0 between steps, and in a game with levels of its own. */
export function stepOf({ botLevels }: BotLevels, level: number): number {
  return botLevels ? 0 : STEPS.indexOf(level) + 1;
}
