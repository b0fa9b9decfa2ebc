import { translated } from '../../ui/language';

export const text = translated(
  {
    empty: 'No games yet. Those that you play will be listed here.',
    playBot: 'Play against a bot',
    kept: 'Local games and finished online matches stay in this browser until you delete them.',
    noRoom:
      'The browser’s storage is full, so some online matches will go when they expire on the server. Delete older games to make room.',
    incomplete: 'The browser’s storage cannot be read. Local games may be missing.',
    showMore: (count: number) => `Show more (${count})`,
    openRecord: 'Open a saved record',
    challenge: 'Challenge again',
    accept: 'Accept',
    seeOffer: 'See the offer',
    review: 'Review',
    resign: 'Resign',
    delete: 'Delete',
    youLose: 'Your side loses the game.',
    moverLoses: 'The side to move loses the game.',
    deletesLocal: 'The game is deleted from this browser for good.',
    deletesOnline:
      'This browser deletes its copy of the match, and gives up its seat. Its link shows the replay until the match expires.',
    done: { resign: 'The game is resigned.', delete: 'The game is deleted.' },
    failed: 'That was not saved: the game is damaged, or the browser’s storage is blocked or full.',
  },
  {
    empty: 'Ancora nessuna partita. Quelle che giochi compariranno qui.',
    playBot: 'Gioca contro un bot',
    kept: 'Le partite locali e quelle online finite restano in questo browser finché non le elimini.',
    noRoom:
      'La memoria del browser è piena: alcune partite online spariranno quando scadono sul server. Elimina vecchie partite per fare spazio.',
    incomplete: 'La memoria del browser non si può leggere. Potrebbero mancare partite locali.',
    showMore: (count) => `Mostra altre (${count})`,
    openRecord: 'Apri una partita salvata',
    challenge: 'Sfida ancora',
    accept: 'Accetta',
    seeOffer: 'Vedi la proposta',
    review: 'Analisi',
    resign: 'Abbandona',
    delete: 'Elimina',
    youLose: 'Se abbandoni, perdi la partita.',
    moverLoses: 'Perde la partita chi deve muovere.',
    deletesLocal: 'La partita viene eliminata per sempre da questo browser.',
    deletesOnline:
      'Questo browser elimina la sua copia della partita e rinuncia al posto. Il link mostra il replay finché la partita non scade.',
    done: { resign: 'Partita abbandonata.', delete: 'Partita eliminata.' },
    failed:
      'Modifica non salvata: la partita è danneggiata, oppure la memoria del browser è bloccata o piena.',
  },
);
