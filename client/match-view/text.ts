import type { TableReason } from '../../protocol/table';
import { translated } from '../ui/language';

/** Who ended a match, by what is known of it and by who reads. */
interface Ending {
  you: string;
  person: (name: string) => string;
  unknown: string;
}

/** An ending of which only the losing side may be known. */
interface Defeat extends Ending {
  yourSide: string;
  losingSide: string;
}

/** Italian's "a", which is "ad" before an a. */
const toName = (name: string): string => `${/^\u2068?a/i.test(name) ? 'ad' : 'a'} ${name}`;

export const text = translated(
  {
    you: 'You',
    player: (number: number) => `Player ${number}`,
    botName: (level: number) => `Bot · level ${level}`,
    freeSeat: 'Free seat',
    replaces: (name: string) => `was ${name}`,
    away: 'away',
    left: 'left',
    out: 'out',
    connected: 'connected',
    toPlay: 'to play',
    yourTurn: 'Your turn',
    turnOf: (name: string) => `${name} to play`,
    nobodyToPlay: 'Waiting for a player',
    thinking: (count: number): string =>
      count > 1 ? 'The bots are thinking…' : 'The bot is thinking…',
    pass: 'Pass the device',
    passTo: (name: string) => `Pass the device to ${name}`,
    iAm: (name: string) => `I am ${name}`,
    lookAgain: (name: string) => `Back to ${name}`,
    switchTo: (name: string) => `Switch to ${name}`,
    inPlay: 'In play…',
    youWin: 'You win',
    wins: (names: string, count: number): string => `${names} ${count > 1 ? 'win' : 'wins'}`,
    botsWin: (count: number): string => (count > 1 ? 'The bots win' : 'The bot wins'),
    draw: 'Draw',
    noResult: 'No result',
    over: 'The match is over',
    reasons: {
      resignation: {
        you: 'You resigned.',
        person: (name: string): string => `${name} resigned.`,
        yourSide: 'Your side resigned.',
        losingSide: 'The losing side resigned.',
        unknown: 'By resignation.',
      },
      time: {
        you: 'You ran out of time.',
        person: (name: string): string => `${name} ran out of time.`,
        yourSide: 'Your side ran out of time.',
        losingSide: 'The losing side ran out of time.',
        unknown: 'On time.',
      },
      abandonment: {
        you: 'You left the match.',
        person: (name: string): string => `${name} left the match.`,
        yourSide: 'A player on your side left the match.',
        losingSide: 'A player on the losing side left the match.',
        unknown: 'A player left the match.',
      },
      agreement: 'By agreement.',
      aborted: {
        you: 'You aborted the match.',
        person: (name: string): string => `${name} aborted the match.`,
        unknown: 'The match was aborted.',
      },
    } satisfies Record<TableReason, string | Ending | Defeat>,
    start: 'Starting position',
    moveOf: (at: number, all: number) => `Replay: ${at} of ${all}`,
    timeTravel: 'From the debug panel’s log',
    backToGame: 'Back to the game',
    moves: 'Moves',
    noMoves: 'No moves yet',
    first: 'First position',
    previous: 'Previous move',
    next: 'Next move',
    last: 'Latest position',
    menu: 'Menu',
    scoreSheet: 'Score sheet',
    thisPosition: 'From this position',
    continueWithBot: 'Continue against a bot',
    positionLink: 'Link to this position',
    downloadRecord: 'Download the record',
    downloadMoves: 'Download the move list',
  },
  {
    you: 'Tu',
    player: (number) => `Giocatore ${number}`,
    botName: (level) => `Bot · livello ${level}`,
    freeSeat: 'Posto libero',
    replaces: (name) => `prima ${name}`,
    away: 'assente',
    left: 'ha lasciato',
    out: 'fuori',
    connected: 'in linea',
    toPlay: 'di turno',
    yourTurn: 'Tocca a te',
    turnOf: (name) => `Tocca ${toName(name)}`,
    nobodyToPlay: 'Manca un giocatore',
    thinking: (count) => (count > 1 ? 'I bot stanno pensando…' : 'Il bot sta pensando…'),
    pass: 'Passa il dispositivo',
    passTo: (name) => `Passa il dispositivo ${toName(name)}`,
    iAm: (name) => `Sono ${name}`,
    lookAgain: (name) => `Torna ${toName(name)}`,
    switchTo: (name) => `Passa ${toName(name)}`,
    inPlay: 'In gioco…',
    youWin: 'Hai vinto',
    wins: (names, count) => `${count > 1 ? 'Vincono' : 'Vince'} ${names}`,
    botsWin: (count) => (count > 1 ? 'Vincono i bot' : 'Vince il bot'),
    draw: 'Patta',
    noResult: 'Nessun risultato',
    over: 'La partita è finita',
    reasons: {
      resignation: {
        you: 'Hai abbandonato.',
        person: (name) => `${name} ha abbandonato.`,
        yourSide: 'La tua squadra ha abbandonato.',
        losingSide: 'La squadra sconfitta ha abbandonato.',
        unknown: 'Per abbandono.',
      },
      time: {
        you: 'Hai esaurito il tempo.',
        person: (name) => `${name} ha esaurito il tempo.`,
        yourSide: 'La tua squadra ha esaurito il tempo.',
        losingSide: 'La squadra sconfitta ha esaurito il tempo.',
        unknown: 'Tempo scaduto.',
      },
      abandonment: {
        you: 'Hai lasciato la partita.',
        person: (name) => `${name} ha lasciato la partita.`,
        yourSide: 'Qualcuno della tua squadra ha lasciato la partita.',
        losingSide: 'Qualcuno della squadra sconfitta ha lasciato la partita.',
        unknown: 'Qualcuno ha lasciato la partita.',
      },
      agreement: 'Di comune accordo.',
      aborted: {
        you: 'Hai annullato la partita.',
        person: (name) => `${name} ha annullato la partita.`,
        unknown: 'La partita è stata annullata.',
      },
    },
    start: 'Posizione iniziale',
    moveOf: (at, all) => `Replay: ${at} di ${all}`,
    timeTravel: 'Dal log del pannello di debug',
    backToGame: 'Torna alla partita',
    moves: 'Mosse',
    noMoves: 'Nessuna mossa',
    first: 'Prima posizione',
    previous: 'Mossa precedente',
    next: 'Mossa successiva',
    last: 'Ultima posizione',
    menu: 'Menu',
    scoreSheet: 'Segnapunti',
    thisPosition: 'Da questa posizione',
    continueWithBot: 'Continua contro un bot',
    positionLink: 'Link a questa posizione',
    downloadRecord: 'Scarica la partita',
    downloadMoves: 'Scarica l’elenco delle mosse',
  },
);
