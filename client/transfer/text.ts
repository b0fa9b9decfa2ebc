import { SITE_NAME } from 'virtual:tavolo/site';
import { TRANSFER_LIMITS } from '../../protocol/transfer';
import { translated } from '../ui/language';

const { minutes } = TRANSFER_LIMITS;

export const text = translated(
  {
    help: 'Take your games, results, seats, clubs and settings to another device. They are added to what is there, and stay here too.',
    makeLink: 'Make a link',
    saveFile: 'Save a file',
    working: 'One moment…',
    link: 'Link to your progress',
    linkHelp: `Scan or open this on the other device within ${minutes} minutes. Keep it private: whoever has it can play as you. The server cannot read what it holds.`,
    linkOver: 'The link has expired.',
    fileHelp: 'Open the file on the other device. Keep it private: whoever has it can play as you.',
    receive: 'Coming from another device?',
    open: 'Open a file or a link',
    gamesLeftOut: (count: number) => `Older games that found no room: ${count}.`,
    saveRest: 'Save those as a file',
    gamesUnreadable: 'The browser cannot read its saved games, so they are left out.',
    needsHttps: 'Links need an https address. Use a file here.',
    noLinks: 'This site cannot make a link for you today. Use a file.',
    tooMuch: 'That is too much for a link. Use a file.',

    ask: 'Add this progress?',
    madeAt: (time: string) => `Saved on ${time}`,
    name: 'Name',
    games: 'Games',
    held: {
      seats: 'Online seats',
      clubs: 'Clubs',
      puzzles: 'Puzzles tried',
      'days-done': 'Daily challenges done',
      ladder: 'Results against bots',
    },
    settings: 'Settings',
    onlyYours: 'Add it only if it is yours: it mixes with this device’s, and cannot be taken out.',
    takeSettings: 'Use its name and settings instead of this device’s',
    unknown: (count: number) =>
      `Items that this site does not know, and will leave out: ${count}. If the site has been updated, reload first.`,
    clashes: (count: number) =>
      `Matches and clubs in which this device has another place, and keeps it: ${count}.`,
    add: 'Add it',
    added: 'Your progress is here',
    notAll:
      'The browser’s storage is full or blocked, so not all of it was saved. Nothing is lost: make room, then add it again.',

    refused: 'This progress cannot be added',
    cutLink: 'The link is incomplete. Copy all of it, or scan its code.',
    expired: `The link has expired, or is mistyped. A link lasts ${minutes} minutes: make a new one on the other device.`,
    damaged: 'The file is damaged or cut off. Make it again on the other device.',
    badField: (path: string) => `The file is damaged: “${path}” is missing or wrong.`,
    notProgress: `This compressed file holds no progress from ${SITE_NAME}.`,
    foreign: (name: string, host: string) =>
      `This progress is from another site: “${name}”, at ${host}.`,
    newer: 'This progress is from a newer version of the site. Reload, then open it again.',
    tooLarge: (megabytes: number) =>
      `The file holds too much: the limit is ${megabytes} MB of games, unzipped.`,
  },
  {
    help: 'Porta partite, risultati, posti, circoli e impostazioni su un altro dispositivo. Si aggiungono a ciò che c’è già, e restano anche qui.',
    makeLink: 'Crea un link',
    saveFile: 'Salva un file',
    working: 'Un momento…',
    link: 'Link ai tuoi progressi',
    linkHelp: `Inquadralo o aprilo sull’altro dispositivo entro ${minutes} minuti. Tienilo per te: chi lo ha può giocare a tuo nome. Il server non può leggerne il contenuto.`,
    linkOver: 'Il link è scaduto.',
    fileHelp:
      'Apri il file sull’altro dispositivo. Tienilo per te: chi lo ha può giocare a tuo nome.',
    receive: 'Arrivi da un altro dispositivo?',
    open: 'Apri un file o un link',
    gamesLeftOut: (count) => `Partite più vecchie che non hanno trovato posto: ${count}.`,
    saveRest: 'Salvale in un file',
    gamesUnreadable: 'Il browser non riesce a leggere le partite salvate, che restano escluse.',
    needsHttps: 'Per i link serve un indirizzo https. Qui usa un file.',
    noLinks: 'Oggi questo sito non può crearti un link. Usa un file.',
    tooMuch: 'È troppo per un link. Usa un file.',

    ask: 'Aggiungere questi progressi?',
    madeAt: (time) => `Data del salvataggio: ${time}`,
    name: 'Nome',
    games: 'Partite',
    held: {
      seats: 'Posti online',
      clubs: 'Circoli',
      puzzles: 'Problemi provati',
      'days-done': 'Sfide del giorno completate',
      ladder: 'Risultati contro i bot',
    },
    settings: 'Impostazioni',
    onlyYours:
      'Aggiungili solo se sono tuoi: si uniscono a quelli di questo dispositivo e non si possono più togliere.',
    takeSettings: 'Usa il nome e le impostazioni ricevuti al posto di quelli di questo dispositivo',
    unknown: (count) =>
      `Elementi che questo sito non conosce e lascerà fuori: ${count}. Se il sito è stato aggiornato, prima ricarica.`,
    clashes: (count) =>
      `Partite e circoli in cui questo dispositivo ha già un altro posto, e lo tiene: ${count}.`,
    add: 'Aggiungi',
    added: 'I tuoi progressi sono qui',
    notAll:
      'La memoria del browser è piena o bloccata, quindi non è stato salvato tutto. Niente è perso: fai spazio, poi aggiungili di nuovo.',

    refused: 'Questi progressi non si possono aggiungere',
    cutLink: 'Il link è incompleto. Copialo per intero, o inquadra il suo codice.',
    expired: `Il link è scaduto o è scritto male. Un link dura ${minutes} minuti: creane uno nuovo sull’altro dispositivo.`,
    damaged: 'Il file è danneggiato o troncato. Crealo di nuovo sull’altro dispositivo.',
    badField: (path) => `Il file è danneggiato: “${path}” manca o è sbagliato.`,
    notProgress: `Questo file compresso non contiene progressi di ${SITE_NAME}.`,
    foreign: (name, host) => `Questi progressi vengono da un altro sito: “${name}”, su ${host}.`,
    newer: 'Questi progressi vengono da una versione più recente del sito. Ricarica e riaprili.',
    tooLarge: (megabytes) =>
      `Il file contiene troppo: il limite è di ${megabytes} MB di partite, una volta decompresso.`,
  },
);
