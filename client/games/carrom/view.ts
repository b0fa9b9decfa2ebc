import { Carrom } from '../../../games/carrom/game';
import { parseState } from '../../../games/carrom/parse-state';
import {
  type PositionProblem,
  readPosition,
  writePosition,
} from '../../../games/carrom/position-text';
import type { CarromState } from '../../../games/carrom/state';
import { opaque, type GameView } from '../contract';
import { translated } from '../../ui/language';
import { Board } from './Board';
import { explain, narrate, notate } from './narrate';
import { ScoreSheet, SeatBadge, Standing } from './Score';

const IN_ITALIAN: Record<PositionProblem['code'], string> = {
  'too-long': 'La posizione è troppo lunga',
  unreadable: 'La posizione non si legge: una pedina si scrive come w-120_88',
  'player-count': 'A Carrom si gioca in 2 o in 4',
  'bad-option': 'La posizione contiene un valore non ammesso',
  'too-many-pieces': 'La posizione ha troppe pedine',
  'queen-count': 'Sul tavolo serve una sola regina, o nessuna se è già imbucata',
  'coin-count': 'Servono da 1 a 9 pedine per colore',
  'off-table': 'Una pedina è fuori dal tavolo',
  'over-pocket': 'Una pedina è sopra una buca',
  overlap: 'Due pedine si sovrappongono',
  'payable-due': 'Non può restare una penalità se c’è una pedina imbucata per pagarla',
};

const problemText = translated(
  ({ message }: PositionProblem) => message,
  ({ code }) => IN_ITALIAN[code],
);

export const carromView: GameView = opaque<CarromState>({
  game: Carrom as GameView<CarromState>['game'],
  parseState,
  Board,
  SeatBadge,
  Standing,
  ScoreSheet,
  notate,
  narrate,
  explain,
  readPosition(text) {
    const reading = readPosition(text);
    return 'error' in reading ? { error: problemText()(reading.error) } : reading;
  },
  writePosition,
  loadRules: async () => (await import('./Rules')).Rules,
});
