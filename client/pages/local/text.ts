import { translated } from '../../ui/language';

export const text = translated(
  {
    undo: 'Undo',
    hint: 'Hint',
    seeking: 'Looking for the best move…',
    hinted: 'The hint is on the board.',
    newGame: 'New game',
    playAgain: 'Play again',
    unsaved: 'The browser’s storage is blocked or full: a reload would lose this game.',
    botFailed: 'The bot could not start',
    botFailedWhy: 'Check your connection.',
    retry: 'Try again',
    badLink: 'This link does not make a game',
    badValue: (field: string, value: string, allowed: string) =>
      `“${field}” cannot be “${value}”. It can be: ${allowed}.`,
    badSetup: (cause: string) => cause,
    damaged: 'This saved game cannot be opened',
    gone: 'This game is not in this browser',
    goneWhy: 'A local game stays in the browser where it was played, among the 20 most recent.',
  },
  {
    undo: 'Annulla la mossa',
    hint: 'Suggerimento',
    seeking: 'Cerco la mossa migliore…',
    hinted: 'Il suggerimento è sul tavolo.',
    newGame: 'Nuova partita',
    playAgain: 'Gioca ancora',
    unsaved: 'La memoria del browser è bloccata o piena: ricaricando perderesti la partita.',
    botFailed: 'Il bot non è partito',
    botFailedWhy: 'Controlla la connessione.',
    retry: 'Riprova',
    badLink: 'Questo link non descrive una partita',
    badValue: (field, value, allowed) =>
      `“${field}” non può valere “${value}”. Valori ammessi: ${allowed}.`,
    // The game gives its cause in English. Each parameter was read alone, so they must clash.
    badSetup: () => 'Le opzioni del link non si accordano con la sua posizione.',
    damaged: 'Questa partita salvata non si può aprire',
    gone: 'La partita non è in questo browser',
    goneWhy: 'Una partita locale resta nel browser in cui è stata giocata, tra le 20 più recenti.',
  },
);
