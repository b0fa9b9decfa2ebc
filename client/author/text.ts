import { translated } from '../ui/language';

export const text = translated(
  {
    board: 'The board',
    boardFailed: 'The board could not be drawn. You can play on with the moves below.',
    notLoaded: 'It did not load.',
  },
  {
    board: 'Il tavolo da gioco',
    boardFailed: 'Impossibile disegnare il tavolo. Puoi continuare con le mosse qui sotto.',
    notLoaded: 'Non si è caricato.',
  },
);
