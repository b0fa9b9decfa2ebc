import type { Correction } from '../../../../games/carrom/analysis/correction';
import type { Breach, CarromIdea } from '../../../../games/carrom/analysis/ideas';
import { translated } from '../../../ui/language';

type Power = NonNullable<Correction['power']>;

/** `drawn` says whether the stroke that a sentence speaks of is on the board. Rates are out of ten. */
export const text = translated(
  {
    tally: (pots: number, strokes: number, run: number) =>
      `Pots ${pots}/${strokes} · best run ${run}`,
    shootersChance: (chance: string) => `Shooter ${chance}`,
    challenge: 'The striker is set as it was last played. Adjust it, or choose another shot.',
    best: (stroke: string) => `Best stroke: ${stroke}.`,
    watchBest: 'Watch the best stroke',
    ideas: {
      queen: 'The queen’s rules',
      'opposing-coin': 'An opposing coin',
      striker: 'The striker’s risk',
      choice: 'A needlessly hard pot',
      aim: 'Aim',
      pace: 'Pace',
      leave: 'An easy pot left behind',
    } satisfies Record<CarromIdea, string>,
    breaches: {
      'last-coin-loses': 'The last coin fell before the queen, which loses the board.',
      'last-coin-returns': 'A last coin fell before the queen was covered, so it returns.',
      'queen-without-right': 'The queen fell before any own coin, so she returns.',
      'queen-while-owing': 'The queen fell while a due was owed, so she returns.',
      'cover-missed': 'With no cover, the queen returns.',
      'opposing-last-coin': 'The other side’s last coin fell, which loses the board.',
      'opposing-coin-ends-turn': 'An opposing coin fell too, which ends the turn.',
      'opposing-coin': 'An opposing coin fell, and stays down.',
      striker: 'The striker went in, which is a foul.',
    } satisfies Record<Breach, string>,
    rattled: 'It rattled out.',
    hardShot: (errors: string[], rate: number) =>
      `It was ${errors.join(' and ')}, on a shot that ${rate > 0 ? `pots ${rate} in 10` : 'seldom pots'}.`,
    noShot: 'No easy pot lies along this line.',
    nothingOn: 'There was no easy pot here.',
    aim: (degrees: number) => `${Math.abs(degrees)}° too far ${degrees < 0 ? 'left' : 'right'}`,
    power: { soft: 'too soft', hard: 'too hard' } satisfies Record<Power, string>,
    pieces: { white: 'a white coin', black: 'a black coin', queen: 'the queen' },
    corrected: (errors: string[], drawn: boolean) =>
      `It was ${errors.join(' and ')}. Corrected${drawn ? ', in blue,' : ','} it pots.`,
    bestPot: (isQueen: boolean, rate: number, drawn: boolean) =>
      `The best shot${drawn ? ', in green,' : ''} ${isQueen ? 'goes for the queen and ' : ''}pots ${rate} in 10.`,
    gift: (piece: string, rate: number, drawn: boolean) =>
      `This sets ${piece} up for the next player, whose shot${drawn ? ', in purple,' : ''} pots ${rate} in 10.`,
  },
  {
    tally: (pots, strokes, run) => `In buca ${pots}/${strokes} · serie ${run}`,
    shootersChance: (chance) => `Chi tira ${chance}`,
    challenge: 'Lo striker è regolato come nell’ultimo tiro. Correggilo, o scegli un altro tiro.',
    best: (stroke) => `Tiro migliore: ${stroke}.`,
    watchBest: 'Guarda il tiro migliore',
    ideas: {
      queen: 'Le regole della regina',
      'opposing-coin': 'Una pedina avversaria',
      striker: 'Lo striker a rischio',
      choice: 'Un tiro troppo difficile',
      aim: 'La mira',
      pace: 'La forza',
      leave: 'Un tiro facile regalato',
    },
    breaches: {
      'last-coin-loses': 'L’ultima pedina è caduta prima della regina: il board è perso.',
      'last-coin-returns': 'Un’ultima pedina è caduta con la regina non confermata, e rientra.',
      'queen-without-right': 'La regina è caduta prima di una propria pedina, e rientra.',
      'queen-while-owing': 'La regina è caduta con un debito da pagare, e rientra.',
      'cover-missed': 'Senza conferma, la regina rientra.',
      'opposing-last-coin': 'È caduta l’ultima pedina avversaria: il board è perso.',
      'opposing-coin-ends-turn': 'È caduta anche una pedina avversaria, che chiude il turno.',
      'opposing-coin': 'È caduta una pedina avversaria, e resta in buca.',
      striker: 'Lo striker è finito in buca: è fallo.',
    },
    rattled: 'La buca l’ha respinta.',
    hardShot: (errors, rate) =>
      `Era ${errors.join(' e ')}, su un tiro che riesce ${rate > 0 ? `${rate} su 10` : 'di rado'}.`,
    noShot: 'Su questa linea non c’è un tiro facile.',
    nothingOn: 'Qui non c’era nessun tiro facile.',
    aim: (degrees) =>
      `${Math.abs(degrees).toLocaleString('it')}° troppo a ${degrees < 0 ? 'sinistra' : 'destra'}`,
    power: { soft: 'troppo piano', hard: 'troppo forte' },
    pieces: { white: 'una pedina bianca', black: 'una pedina nera', queen: 'la regina' },
    corrected: (errors, drawn) =>
      `Era ${errors.join(' e ')}. Corretto${drawn ? ', in blu,' : ','} imbuca.`,
    bestPot: (isQueen, rate, drawn) =>
      `Il migliore${drawn ? ', in verde,' : ''} ${isQueen ? 'cerca la regina e ' : ''}riesce ${rate} su 10.`,
    gift: (piece, rate, drawn) =>
      `Prepara ${piece} a chi segue, il cui tiro${drawn ? ', in viola,' : ''} riesce ${rate} su 10.`,
  },
);
