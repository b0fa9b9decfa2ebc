import { translated } from '../ui/language';

export const text = translated(
  {
    board: 'The board',
    zoomIn: 'Zoom in',
    zoomOut: 'Whole board',
    boardFailed: 'The board could not be drawn. You can play on with the moves below.',
    noSpectators: 'This game shows nothing to spectators.',
    secretChoice: 'a secret choice',
    yes: 'yes',
    no: 'no',
    events: {
      endTurn: 'end of turn',
      pass: 'pass',
      endStage: 'done',
      endPhase: 'end of phase',
    } as Record<string, string | undefined>,
    notLoaded: 'It did not load.',
    closedEvent: 'The board called an event that players may not send. The game needs:',
  },
  {
    board: 'Il tavolo da gioco',
    zoomIn: 'Ingrandisci',
    zoomOut: 'Tutto il tavolo',
    boardFailed: 'Impossibile disegnare il tavolo. Puoi continuare con le mosse qui sotto.',
    noSpectators: 'Questo gioco non mostra nulla agli spettatori.',
    secretChoice: 'una scelta segreta',
    yes: 'sì',
    no: 'no',
    events: { endTurn: 'fine turno', pass: 'passo', endStage: 'fatto', endPhase: 'fine fase' },
    notLoaded: 'Non si è caricato.',
    closedEvent:
      'Il tavolo ha chiamato un evento che i giocatori non possono inviare. Al gioco serve:',
  },
);
