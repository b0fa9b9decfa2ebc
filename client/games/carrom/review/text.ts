import type { Correction } from '../../../../games/carrom/analysis/correction';
import { translated } from '../../../ui/language';

type Power = NonNullable<Correction['power']>;

export const text = translated(
  {
    tally: (pots: number, strokes: number, run: number) =>
      `Pots ${pots}/${strokes} · best run ${run}`,
    challenge: 'The striker is set as it was last played. Adjust it, or choose another shot.',
    best: (stroke: string) => `Best stroke: ${stroke}.`,
    watchBest: 'Watch the best stroke',
    aim: (degrees: number) => `${Math.abs(degrees)}° too far ${degrees < 0 ? 'left' : 'right'}`,
    power: { soft: 'too soft', hard: 'too hard' } satisfies Record<Power, string>,
    hand: (errors: string[]) => `A sound shot, but played ${errors.join(' and ')}.`,
    bestElsewhere: 'The best one, in green, starts from another place.',
    hardShot: (errors: string[], played: number, best: number) =>
      `A hard choice: it pots ${played} in 10, the best shot ${best}. Played ${errors.join(' and ')}.`,
    noShot: (best: number) =>
      `The choice was at fault: no sure pot lies near this line. The best shot pots ${best} times in 10.`,
    strikerFell: 'The striker went in, which is a foul.',
    nothingOn: 'There was no easy pot here.',
  },
  {
    tally: (pots, strokes, run) => `In buca ${pots}/${strokes} · serie ${run}`,
    challenge: 'Lo striker è regolato come nell’ultimo tiro. Correggilo, o scegli un altro tiro.',
    best: (stroke) => `Tiro migliore: ${stroke}.`,
    watchBest: 'Guarda il tiro migliore',
    aim: (degrees) =>
      `${Math.abs(degrees).toLocaleString('it')}° troppo a ${degrees < 0 ? 'sinistra' : 'destra'}`,
    power: { soft: 'troppo piano', hard: 'troppo forte' },
    hand: (errors) => `Tiro ben scelto, ma giocato ${errors.join(' e ')}.`,
    bestElsewhere: 'Il migliore, in verde, parte da un altro punto.',
    hardShot: (errors, played, best) =>
      `Scelta difficile: riesce ${played} su 10, il tiro migliore ${best}. Giocato ${errors.join(' e ')}.`,
    noShot: (best) =>
      `Scelta sbagliata: di qui non c’è un tiro sicuro. Il migliore riesce ${best} volte su 10.`,
    strikerFell: 'Lo striker è finito in buca: è fallo.',
    nothingOn: 'Qui non c’era nessun tiro facile.',
  },
);
