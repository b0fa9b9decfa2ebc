// The words of the practice table's frame, and of free practice.

import type { PieceKind } from '../../../../games/carrom/geometry';
import type { Played } from '../../../../games/carrom/practice/play';
import { translated } from '../../../ui/language';

const PIECES = { white: 'White coin', black: 'Black coin', queen: 'Queen' };
const PEDINE = { white: 'Pedina bianca', black: 'Pedina nera', queen: 'Regina' };

export const text = translated(
  {
    title: 'Carrom: practice table',
    about: 'This table plays like a real one: a cut coin is thrown, and a fast one can rattle out.',
    back: 'Back to the practice table',
    drills: 'Drills',
    drillsAbout: 'Three stars at the first try, two by the third, one after that or with help.',
    stars: (count: number, most: number) => `${count} of ${most} stars`,
    best: 'Your best',
    retry: 'Retry',
    again: 'Again',
    showMe: 'Show me',
    next: 'Next',
    finish: 'Finish',
    thinking: 'The bot is looking for a stroke…',
    botFailed: 'The bot did not load. Check your connection and try again.',
    stillPlaying: 'This is your online match. The bot shows nothing until it is over.',
    noRoom: 'The coins on the baseline leave no room for the striker.',
    notKept: 'This browser is not saving your progress.',
    free: 'Free practice',
    freeAbout: 'Put the coins anywhere, and play a stroke as often as you like.',
    freeTask: 'Play any stroke, or arrange the coins as you like.',
    emptyTable: 'The table is empty. Choose Arrange to add coins.',
    pocketed: (count: number) =>
      count === 1 ? 'One piece pocketed.' : `${count} pieces pocketed.`,
    nothing: 'Nothing dropped.',
    rattled: 'It rattled out.',
    foul: 'The striker fell.',
    reset: 'Put the layout back',
    link: 'Link to this layout',
    arrange: 'Arrange',
    arrangeTask: 'Drag a coin, or select it and tap its new place.',
    arrangeKeys: 'The arrows move it, finely with Shift. Delete removes it.',
    pieceAt: (kind: PieceKind, x: number, y: number) => `${PIECES[kind]} at ${x}, ${y}`,
    add: { white: 'Add a white coin', black: 'Add a black coin', queen: 'Add the queen' },
    remove: 'Remove the selected piece',
    rack: 'Rack',
    clear: 'Clear',
    badLayout: 'This layout cannot be set up',
  },
  {
    title: 'Carrom: tavolo di allenamento',
    about:
      'Come su un tavolo vero, una pedina tagliata devia e una troppo veloce può rimbalzare fuori.',
    back: 'Torna al tavolo di allenamento',
    drills: 'Esercizi',
    drillsAbout: 'Tre stelle al primo tentativo, due entro il terzo, una dopo o con un aiuto.',
    stars: (count, most) => `${count} ${count === 1 ? 'stella' : 'stelle'} su ${most}`,
    best: 'Il tuo record',
    retry: 'Riprova',
    again: 'Di nuovo',
    showMe: 'Mostrami',
    next: 'Avanti',
    finish: 'Fine',
    thinking: 'Il bot cerca un tiro…',
    botFailed: 'Il bot non si è caricato. Controlla la connessione e riprova.',
    stillPlaying: 'Questa è la tua partita online. Il bot non mostra nulla finché non è finita.',
    noRoom: 'Le pedine sulla linea di tiro non lasciano posto allo striker.',
    notKept: 'Questo browser non salva i tuoi progressi.',
    free: 'Tiri liberi',
    freeAbout: 'Metti le pedine dove vuoi e ripeti un tiro quante volte ti pare.',
    freeTask: 'Tira come vuoi, o disponi le pedine a piacere.',
    emptyTable: 'Il tavolo è vuoto. Scegli Disponi per aggiungere pedine.',
    pocketed: (count) => (count === 1 ? 'Una pedina in buca.' : `${count} pedine in buca.`),
    nothing: 'Niente in buca.',
    rattled: 'È rimbalzata fuori.',
    foul: 'Lo striker è caduto.',
    reset: 'Rimetti la disposizione',
    link: 'Link a questa disposizione',
    arrange: 'Disponi',
    arrangeTask: 'Trascina una pedina, o selezionala e tocca dove metterla.',
    arrangeKeys: 'Le frecce la spostano, di poco con Maiusc. Canc la toglie.',
    pieceAt: (kind, x, y) => `${PEDINE[kind]} in ${x}, ${y}`,
    add: {
      white: 'Aggiungi una pedina bianca',
      black: 'Aggiungi una pedina nera',
      queen: 'Aggiungi la regina',
    },
    remove: 'Togli la pedina selezionata',
    rack: 'Tutte',
    clear: 'Svuota',
    badLayout: 'Questa disposizione non è valida',
  },
);

/** What a stroke did, in a sentence or two. */
export function strokeText({ pots, foul, rattled }: Played): string {
  const words = text();
  const missed = rattled ? words.rattled : words.nothing;
  if (pots.length === 0) return foul ? words.foul : missed;
  return `${words.pocketed(pots.length)}${foul ? ` ${words.foul}` : ''}`;
}
