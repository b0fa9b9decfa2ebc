import { translated } from '../ui/language';
import { type BotLevels, rungOf } from '../ui/LevelSelect';

const text = translated({ rung: 'step', level: 'level' }, { rung: 'gradino', level: 'livello' });

/** A bot's strength inside a sentence: "step 6" on the ladder, and otherwise "level 2.1". */
export function levelName(card: BotLevels | undefined, level: number): string {
  const rung = card && rungOf(card, level);
  return rung ? `${text().rung} ${rung}` : `${text().level} ${Number(level.toFixed(3))}`;
}
