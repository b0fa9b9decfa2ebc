import { translated } from '../ui/language';

export const text = translated(
  {
    chat: 'Chat',
    message: 'Message',
    send: 'Send',
    sending: 'sending…',
    notSent: 'not sent',
    sendAgain: 'Send again',
    mute: 'Mute',
    unmute: 'Unmute',
    chatMuted: 'The chat is muted.',
    chatEmpty: 'No messages yet.',
    unread: 'New messages',
    phrases: {
      hello: 'Hello!',
      luck: 'Good luck',
      nice: 'Nice one!',
      game: 'Good game',
      thanks: 'Thanks',
    },
  },
  {
    chat: 'Chat',
    message: 'Messaggio',
    send: 'Invia',
    sending: 'invio…',
    notSent: 'non inviato',
    sendAgain: 'Invia di nuovo',
    mute: 'Silenzia',
    unmute: 'Riattiva',
    chatMuted: 'La chat è silenziata.',
    chatEmpty: 'Ancora nessun messaggio.',
    unread: 'Nuovi messaggi',
    phrases: {
      hello: 'Ciao!',
      luck: 'Buona partita',
      nice: 'Bel colpo!',
      game: 'Bella partita',
      thanks: 'Grazie',
    },
  },
);
