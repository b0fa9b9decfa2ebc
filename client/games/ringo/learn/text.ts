import { translated } from '../../../ui/language';
import type { StrategyLesson } from '../../learning';

export const goalText = translated(
  {
    win: {
      attackers: 'You are red: get two into the castle.',
      defenders: 'You are white: leave only one attacker.',
    },
    hold: {
      attackers: 'You are red: keep two attackers alive.',
      defenders: 'You are white: save the castle.',
    },
  },
  {
    win: {
      attackers: 'Hai i rossi: portane due nel castello.',
      defenders: 'Hai i bianchi: lascia un solo attaccante.',
    },
    hold: {
      attackers: 'Hai i rossi: salva almeno due attaccanti.',
      defenders: 'Hai i bianchi: salva il castello.',
    },
  },
);

export const lessonText = translated<Omit<StrategyLesson, 'puzzle'>[]>([], []);
