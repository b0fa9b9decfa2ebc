import { translated } from '../../ui/language';

export const text = translated(
  {
    empty: 'No games yet. Those that you play will be listed here.',
    playBot: 'Play against a bot',
    kept: 'Local games stay in this browser until you delete them. Online matches stay until they expire on the server.',
    incomplete: 'The browser’s storage cannot be read. Local games may be missing.',
    showMore: (count: number) => `Show more (${count})`,
    review: 'Review',
    resign: 'Resign',
    delete: 'Delete',
    cancel: 'Cancel',
    youLose: 'Your side loses the game.',
    moverLoses: 'The side to move loses the game.',
    deletesLocal: 'The game is deleted from this browser for good.',
    deletesOnline:
      'The match leaves your list, and this browser gives up its seat. Its link still shows the replay.',
    done: { resign: 'The game is resigned.', delete: 'The game is deleted.' },
    failed: 'That was not saved: the game is damaged, or the browser’s storage is blocked or full.',
  },
  {
    empty: 'Ancora nessuna partita. Quelle che giochi compariranno qui.',
    playBot: 'Gioca contro un bot',
    kept: 'Le partite locali restano in questo browser finché non le elimini. Quelle online restano finché non scadono sul server.',
    incomplete: 'La memoria del browser non si può leggere. Potrebbero mancare partite locali.',
    showMore: (count) => `Mostra altre (${count})`,
    review: 'Analisi',
    resign: 'Abbandona',
    delete: 'Elimina',
    cancel: 'Annulla',
    youLose: 'Se abbandoni, perdi la partita.',
    moverLoses: 'Perde la partita chi deve muovere.',
    deletesLocal: 'La partita viene eliminata per sempre da questo browser.',
    deletesOnline:
      'La partita esce dal tuo elenco e questo browser rinuncia al posto. Il suo link mostra ancora il replay.',
    done: { resign: 'Partita abbandonata.', delete: 'Partita eliminata.' },
    failed:
      'Modifica non salvata: la partita è danneggiata, oppure la memoria del browser è bloccata o piena.',
  },
);
