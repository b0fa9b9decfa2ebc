import { translated } from '../ui/language';
import { stepOf, type BotLevels } from '../ui/steps';

const text = translated({ step: 'step', level: 'level' }, { step: 'gradino', level: 'livello' });

/** A bot's strength inside a sentence: "step 6" on the ladder, and otherwise "level 2.1". */
export function levelName(card: BotLevels | undefined, level: number): string {
  const step = card && stepOf(card, level);
  return step ? `${text().step} ${step}` : `${text().level} ${Number(level.toFixed(3))}`;
}
