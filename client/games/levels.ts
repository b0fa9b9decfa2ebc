import { RUNGS } from '../../games/strategy';
import { translated } from '../ui/language';

const text = translated({ rung: 'step', level: 'level' }, { rung: 'gradino', level: 'livello' });

/** What a game says of its bot. Every `GameCard` is one. */
export interface BotLevels {
  botLevels?: readonly number[];
}

/** A level's rung of the ladder, from 1. It is 0 between rungs, and in a game with only whole levels. */
export function rungOf({ botLevels = RUNGS }: BotLevels, level: number): number {
  return botLevels.includes(RUNGS[1]) ? RUNGS.indexOf(level) + 1 : 0;
}

/** A bot's strength inside a sentence: "step 6" on the ladder, and otherwise "level 2.1". */
export function levelName(card: BotLevels | undefined, level: number): string {
  const rung = card && rungOf(card, level);
  return rung ? `${text().rung} ${rung}` : `${text().level} ${Number(level.toFixed(3))}`;
}
