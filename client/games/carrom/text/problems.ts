import type { LayoutProblem } from '../../../../games/carrom/practice/layout';
import { translated } from '../../../ui/language';

const IN_ITALIAN: Record<LayoutProblem['code'], string> = {
  'too-long': 'La posizione è troppo lunga',
  unreadable: 'La posizione non si legge: una pedina si scrive come w-120_88',
  'player-count': 'A Carrom si gioca in 2 o in 4, e a punti anche in 3',
  'other-rules': 'La posizione mescola il gioco a punti e quello a colori',
  'bad-option': 'La posizione contiene un valore non ammesso',
  'too-many-pieces': 'La posizione ha troppe pedine',
  'too-many-of-a-kind': 'Ci stanno al massimo nove pedine per colore e una regina',
  'queen-count': 'Sul tavolo serve una sola regina, o nessuna se è già imbucata',
  'coin-count': 'Servono da 1 a 9 pedine per colore',
  'off-table': 'Una pedina è fuori dal tavolo',
  'over-pocket': 'Una pedina è sopra una buca',
  overlap: 'Due pedine si sovrappongono',
  'payable-due': 'Non può restare una penalità se c’è una pedina imbucata per pagarla',
};

/** Why the text of a position or a layout is refused. In English it is the game's own message. */
export const problemText = translated(
  ({ message }: LayoutProblem) => message,
  ({ code }) => IN_ITALIAN[code],
);
