import { translated } from '../../ui/language';

export const text = translated(
  {
    headline: 'Pull up a chair',
    tagline: 'Send a link and play: no account, nothing to install.',
    withFriend: 'Play with a friend',
    offline: 'There is no connection to the server.',
    withBot: 'Against a bot',
    onDevice: 'On this device',
    learn: 'Learn',
    today: 'Today',
    options: 'Options',
    yourSide: 'Your side',
    listed: 'Listed publicly',
    openRecord: 'Open a saved record',
    pasteLink: 'Open a link',
  },
  {
    headline: 'Accomodati al tavolo',
    tagline: 'Manda un link e gioca: senza account, senza installare nulla.',
    withFriend: 'Gioca con un amico',
    offline: 'Manca la connessione al server.',
    withBot: 'Contro un bot',
    onDevice: 'Su questo dispositivo',
    learn: 'Impara',
    today: 'Oggi',
    options: 'Opzioni',
    yourSide: 'Giochi con',
    listed: 'Tavolo aperto',
    openRecord: 'Apri una partita salvata',
    pasteLink: 'Apri un link',
  },
);
