import { SITE_NAME } from 'virtual:tavolo/site';
import { translated } from '../ui/language';

export const text = translated(
  {
    title: 'Open a record or a link',
    noLink: (host: string) => `That is no link to a match on ${host}.`,
    help: `A record downloaded from ${SITE_NAME}, a written list of moves, the link to a match, or your progress from another device.`,
    file: 'Choose a file',
    paste: 'Or paste it here',
    open: 'Open',
    openAnyway: 'Show it as it was saved',
    empty: 'There is nothing to read.',
    notText: 'This kind of file holds neither a record nor progress.',
    tooLarge: (megabytes: number) => `A record can be at most ${megabytes} MB.`,
    cutOff: (line: number) => `The record is cut off: it stops in the middle of line ${line}.`,
    badJSON: (line: number, column: number) =>
      `The record is damaged at line ${line}, column ${column}.`,
    storageUnreadable: 'The browser’s storage is blocked, or does not answer.',
    notARecord: `This is JSON, but not a ${SITE_NAME} record.`,
    newer: (version: number, known: number) =>
      `The record has format version ${version}; this site reads up to version ${known}. Reload to get the newest site.`,
    badField: (path: string) => `The record is damaged: “${path}” is missing or wrong.`,
    unknownGame: (name: string) => `The record is of “${name}”, which this site does not have.`,
    illegal: (number: number, move: string) =>
      `Move ${number}, ${move}, is not legal in its position.`,
    badSetup: (cause: string) => `The record’s “setupData” is wrong: ${cause}`,
    tooManyValues: 'The file holds far more lists and objects than a record can.',
    badStep: (number: number, path: string) =>
      `The ${number === 0 ? 'starting position' : `position after move ${number}`} is damaged: “${path}” is missing or wrong.`,
    differs: (number: number) =>
      `Move ${number} does not lead to the position saved with it. The record was edited, or played under other rules.`,
  },
  {
    title: 'Apri una partita o un link',
    noLink: (host) => `Questo non è un link a una partita su ${host}.`,
    help: `Una partita scaricata da ${SITE_NAME}, un elenco di mosse scritto, il link a una partita, oppure i tuoi progressi da un altro dispositivo.`,
    file: 'Scegli un file',
    paste: 'Oppure incollala qui',
    open: 'Apri',
    openAnyway: 'Mostrala com’è stata salvata',
    empty: 'Non c’è niente da leggere.',
    notText: 'Un file di questo tipo non contiene né partite né progressi.',
    tooLarge: (megabytes) => `Una partita può occupare al massimo ${megabytes} MB.`,
    cutOff: (line) => `Il file è troncato: si interrompe a metà della riga ${line}.`,
    badJSON: (line, column) => `Il file è danneggiato alla riga ${line}, colonna ${column}.`,
    storageUnreadable: 'La memoria del browser è bloccata o non risponde.',
    notARecord: `È un file JSON, ma non una partita di ${SITE_NAME}.`,
    newer: (version, known) =>
      `Il file ha il formato ${version}; questo sito legge fino al formato ${known}. Ricarica per avere il sito aggiornato.`,
    badField: (path) => `Il file è danneggiato: “${path}” manca o è sbagliato.`,
    unknownGame: (name) => `È una partita di “${name}”, un gioco che questo sito non ha.`,
    illegal: (number, move) => `La mossa ${number}, ${move}, non è permessa in quella posizione.`,
    // The game gives its cause in English.
    badSetup: () => 'Il file è danneggiato: le opzioni in “setupData” non sono valide.',
    tooManyValues: 'Il file contiene molti più elenchi e oggetti di una partita.',
    badStep: (number, path) =>
      `La posizione ${number === 0 ? 'iniziale' : `dopo la mossa ${number}`} è danneggiata: “${path}” manca o è sbagliato.`,
    differs: (number) =>
      `La mossa ${number} non porta alla posizione salvata. Il file è stato modificato, o giocato con altre regole.`,
  },
);
