import { translated } from '../ui/language';

export const text = translated(
  {
    panel: 'Debug panel',
    close: 'Close the debug panel',
    copy: 'Make a copy',
    stop: 'Stop the bot',
    badArguments: (typed: string) =>
      `“${typed}” cannot be read. Put text in quotes, and commas between values: 2, 'red', {x: 1}`,
    onlyLocal: 'Reset and restore work only in a local game.',
    otherGame: 'The saved position is not one of this game.',
    onlyView: 'The position was saved without its secrets, so it cannot be played on.',
    notAtPresent:
      'The board shows an earlier position. Go back to the game, or make a copy to play on.',
  },
  {
    panel: 'Pannello di debug',
    close: 'Chiudi il pannello di debug',
    copy: 'Fai una copia',
    stop: 'Ferma il bot',
    badArguments: (typed) =>
      `Impossibile leggere “${typed}”. Metti il testo tra virgolette e separa i valori con virgole: 2, 'rosso', {x: 1}`,
    onlyLocal: 'Reset e restore funzionano solo in una partita locale.',
    otherGame: 'La posizione salvata non è di questo gioco.',
    onlyView: 'La posizione è stata salvata senza i suoi segreti, quindi non si può continuare.',
    notAtPresent:
      'Il tavolo mostra una posizione passata. Torna alla partita, o fai una copia per continuare.',
  },
);
