import { MOST_IDLE_STROKES } from '../../../../games/carrom/judge';
import { TARGET } from '../../../../games/carrom/points';
import { GAME_POINTS } from '../../../../games/carrom/score';
import type { Ruling } from '../../../../games/carrom/state';
import { translated } from '../../../ui/language';

/** The rulings that need more said than what fell. */
type Causes = Partial<Record<Ruling, (pocketed: string) => string>>;

const causes: Causes = {
  'break-missed': () => 'The break touched no coin',
  'break-lost': () => 'The break missed for the last time',
  'break-striker': (pocketed) => `${pocketed} on a missed break, at no cost`,
  'queen-while-owing': (pocketed) => `${pocketed} while owing`,
  'queen-without-right': (pocketed) => `${pocketed} before any own coin`,
  'queen-and-cover': () => 'Queen pocketed and covered',
  'cover-missed': () => 'Cover missed',
  covered: () => 'Queen covered',
  'queen-last': () => 'Queen pocketed last, with no need of a cover',
};

const coins = (count: number): string => (count === 1 ? 'one coin' : `${count} coins`);
const pedine = (count: number): string => (count === 1 ? 'una pedina' : `${count} pedine`);

/** These are impersonal, so they suit the shooter and everybody else. */
const nextInItalian = {
  coverHer: 'ora va confermata',
  coverTheQueen: 'ora va confermata la regina',
  shootAgain: 'altro tiro',
};

/** The phrases from which narrate.ts builds its sentences. */
export const phrases = translated(
  {
    colours: { white: 'White', black: 'Black' },
    fallen: {
      queen: () => 'queen',
      striker: () => 'striker',
      white: (count: number) => (count === 1 ? 'white coin' : `${count} white coins`),
      black: (count: number) => (count === 1 ? 'black coin' : `${count} black coins`),
    },
    coins: (count: number) => (count === 1 ? 'a coin' : `${count} coins`),
    pocketed: (list: string) => `${list} pocketed`,
    nothingPocketed: 'Nothing pocketed',
    rattledOut: 'It rattled out of the pocket',
    causes,
    alsoPocketed: (cause: string, list: string) => `${cause}, ${list} pocketed`,
    withStriker: (finish: string) => `${finish}, with the striker`,
    triesLeft: (count: number) => (count === 1 ? 'one try left' : `${count} tries left`),
    queenFirst: 'the queen must be covered first',
    queenReturns: 'the queen returns',
    queenAndCoinsReturn: (count: number) => `the queen and ${coins(count)} return`,
    coinsReturn: (count: number) => (count === 1 ? 'one coin returns' : `${count} coins return`),
    duesPaid: (count: number) =>
      count === 1 ? 'one coin returns as a due' : `${count} coins return as dues`,
    dueOwed: 'a due is owed',
    toShooter: {
      coverHer: 'cover her now',
      coverTheQueen: 'cover the queen now',
      shootAgain: 'shoot again',
      places: (_colour: string, count: number) => `place ${coins(count)}`,
    },
    toOthers: {
      coverHer: 'she needs a cover',
      coverTheQueen: 'the queen needs a cover',
      shootAgain: 'another stroke',
      places: (colour: string, count: number) => `${colour} places ${coins(count)}`,
    },
    afterwards: 'then',
    shoots: (colour: string) => `${colour} shoots`,
    shootsAgain: (colour: string) => `${colour} shoots again`,
    mustCover: (colour: string) => `${colour} must cover the queen`,
    opposingCoinEndsTurn: 'an opposing coin ends the turn',
    turnPasses: 'the turn passes',
    boardWon: (colour: string, points: number) =>
      `${colour} wins ${points} ${points === 1 ? 'point' : 'points'}`,
    nowPlaying: (colour: string) => `and now plays ${colour}`,
    boardDrawn: 'the board is drawn',
    coloursChange: 'and the colours change',
    andGame: (number: number, score: string) => `and game ${number}, ${score},`,
    gameWon: (colour: string, number: number, score: string) =>
      `${colour} wins game ${number}, ${score},`,
    gameDrawn: (number: number, score: string) => `Game ${number} is drawn, ${score},`,
    left: 'Out of the game',
    gained: (points: number) => `${points} points`,
    lost: (points: number) => `${points} points lost`,
    noRoom: 'No room for the striker: racked again',
    placed: (piece: string) => `${piece} put back on the table`,
    finishes: {
      cleared: 'Last coin pocketed',
      'cleared-for-opponent': 'The other colour’s last coin was pocketed',
      'queen-left': 'Last coin pocketed before the queen',
      'both-cleared': 'Both last coins pocketed',
      stalled: `${MOST_IDLE_STROKES} strokes without a coin`,
    },
    reasons: {
      points: `${GAME_POINTS} points reached`,
      boards: 'All boards played',
      games: 'Games won',
      target: `${TARGET} points reached`,
      'table-empty': 'The table is empty',
      'out-of-reach': 'The leader cannot be caught',
      'last-player': 'Everybody else has left',
    },
  },
  {
    colours: { white: 'Bianco', black: 'Nero' },
    fallen: {
      queen: () => 'regina',
      striker: () => 'striker',
      white: (count) => (count === 1 ? 'pedina bianca' : `${count} pedine bianche`),
      black: (count) => (count === 1 ? 'pedina nera' : `${count} pedine nere`),
    },
    coins: pedine,
    pocketed: (list) => `${list} in buca`,
    nothingPocketed: 'Nessuna pedina imbucata',
    rattledOut: 'La buca l’ha respinta',
    alsoPocketed: (cause, list) => `${cause}, ${list} in buca`,
    withStriker: (finish) => `${finish}, con lo striker`,
    causes: {
      'break-missed': () => 'Spaccata a vuoto',
      'break-lost': () => 'Ultima spaccata a vuoto',
      'break-striker': (pocketed) => `${pocketed} nella spaccata a vuoto, senza penalità`,
      'queen-while-owing': (pocketed) => `${pocketed} in debito`,
      'queen-without-right': (pocketed) => `${pocketed} prima di una propria pedina`,
      'queen-and-cover': () => 'Regina imbucata e confermata',
      'cover-missed': () => 'Conferma mancata',
      covered: () => 'Regina confermata',
      'queen-last': () => 'Regina imbucata per ultima, senza conferma',
    },
    triesLeft: (count) => (count === 1 ? 'resta un tentativo' : `restano ${count} tentativi`),
    queenFirst: 'prima va confermata la regina',
    queenReturns: 'la regina rientra',
    queenAndCoinsReturn: (count) => `rientrano la regina e ${pedine(count)}`,
    coinsReturn: (count) => (count === 1 ? 'rientra una pedina' : `rientrano ${count} pedine`),
    duesPaid: (count) =>
      count === 1 ? 'rientra la pedina dovuta' : `rientrano ${count} pedine dovute`,
    dueOwed: 'resta un debito',
    toShooter: {
      ...nextInItalian,
      places: (_colour, count) => `rimetti ${pedine(count)}`,
    },
    toOthers: {
      ...nextInItalian,
      places: (colour, count) => `il ${colour} rimette ${pedine(count)}`,
    },
    afterwards: 'poi',
    shoots: (colour) => `tira il ${colour}`,
    shootsAgain: (colour) => `tira ancora il ${colour}`,
    mustCover: (colour) => `il ${colour} deve confermare la regina`,
    opposingCoinEndsTurn: 'quella avversaria chiude il turno',
    turnPasses: 'il turno passa',
    boardWon: (colour, points) =>
      `il ${colour} vince ${points} ${points === 1 ? 'punto' : 'punti'}`,
    nowPlaying: (colour) => `e passa al ${colour}`,
    boardDrawn: 'il board è pari',
    coloursChange: 'e si cambia colore',
    andGame: (number, score) => `e la partita ${number}, ${score},`,
    gameWon: (colour, number, score) => `Il ${colour} vince la partita ${number}, ${score},`,
    gameDrawn: (number, score) => `La partita ${number} è pari, ${score},`,
    left: 'Fuori dal gioco',
    gained: (points) => `${points} punti`,
    lost: (points) => `${points} punti in meno`,
    noRoom: 'Non c’è posto per lo striker: si rispacca',
    placed: (piece) => `${piece} rimessa sul tavolo`,
    finishes: {
      cleared: 'Ultima pedina imbucata',
      'cleared-for-opponent': 'Imbucata l’ultima pedina dell’altro colore',
      'queen-left': 'Ultima pedina imbucata prima della regina',
      'both-cleared': 'Imbucate entrambe le ultime pedine',
      stalled: `${MOST_IDLE_STROKES} tiri senza imbucare`,
    },
    reasons: {
      points: `Raggiunti i ${GAME_POINTS} punti`,
      boards: 'Giocati tutti i board',
      games: 'Partite vinte',
      target: `Raggiunti i ${TARGET} punti`,
      'table-empty': 'Il tavolo è vuoto',
      'out-of-reach': 'Il distacco è incolmabile',
      'last-player': 'Tutti gli altri hanno lasciato',
    },
  },
);
