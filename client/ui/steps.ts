import { STEPS } from '../../games/strategy';

/** What a game says of its bot. Every `GameCard` is one. */
export interface BotLevels {
  botLevels?: readonly number[];
}

/** A level's step of the ladder, from 1. It is 0 between steps, and in a game with only whole levels. */
export function stepOf({ botLevels = STEPS }: BotLevels, level: number): number {
  return botLevels.includes(STEPS[1]) ? STEPS.indexOf(level) + 1 : 0;
}
