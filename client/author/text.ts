import { translated } from '../ui/language';

export const text = translated(
  {
    board: 'The board',
    zoomIn: 'Zoom in',
    zoomOut: 'Whole board',
    boardFailed: 'The board could not be drawn. You can play on with the moves below.',
    notLoaded: 'It did not load.',
    closedEvent: 'The board called an event that players may not send. The game needs:',
  },
  {
    board: 'Il tavolo da gioco',
    zoomIn: 'Ingrandisci',
    zoomOut: 'Tutto il tavolo',
    boardFailed: 'Impossibile disegnare il tavolo. Puoi continuare con le mosse qui sotto.',
    notLoaded: 'Non si è caricato.',
    closedEvent:
      'Il tavolo ha chiamato un evento che i giocatori non possono inviare. Al gioco serve:',
  },
);
