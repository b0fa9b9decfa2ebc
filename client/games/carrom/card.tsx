import { BASELINE_Y, type Pockets } from '../../../games/carrom/geometry';
import { type Handicap, HANDICAPS, parseHandicap } from '../../../games/carrom/handicap';
import { rack } from '../../../games/carrom/rack';
import { translated } from '../../ui/language';
import type { CardParts } from '../contract';
import { LayoutPicture } from './drawing/Surface';

const text = translated(
  {
    blurb: 'Flick the striker and pocket your nine coins first. For two, or two pairs.',
    seats: ['White', 'Black'],
    daily: 'Carrom board',
    rules: 'Rules',
    simple: 'Simple',
    icf: 'International',
    pockets: 'Pockets',
    pocketsHelp: 'A coin that is hit too hard rattles out of a real pocket.',
    forgiving: 'Forgiving',
    real: 'Real',
    handicapHelp: 'The weaker side plays with fewer than nine coins, also when colours change.',
    coins: 'coins',
    length: 'Length',
    board: 'One board',
    game: 'To 25 points',
    match: 'Best of three',
    guide: 'Aiming guide',
    on: 'On',
    off: 'Off',
  },
  {
    blurb: 'Colpisci lo striker e imbuca per primo le tue nove pedine. In due o a coppie.',
    seats: ['Bianco', 'Nero'],
    daily: 'Tavolo di Carrom',
    rules: 'Regole',
    simple: 'Semplici',
    icf: 'Internazionali',
    pockets: 'Buche',
    pocketsHelp: 'Una pedina troppo veloce rimbalza fuori da una buca reale.',
    forgiving: 'Facili',
    real: 'Reali',
    handicapHelp: 'Chi è più debole gioca con meno di nove pedine, anche quando cambia colore.',
    coins: 'pedine',
    length: 'Durata',
    board: 'Un board',
    game: 'Ai 25 punti',
    match: 'Due su tre',
    guide: 'Guida di mira',
    on: 'Sì',
    off: 'No',
  },
);

/** Names the weaker side by its colour in the first board, as the choice of a seat does. */
function handicapLabel(handicap: Handicap): string {
  const coins = parseHandicap(handicap);
  if (!coins) return text().off;
  const fewer = Math.min(...coins);
  return `${text().seats[coins.indexOf(fewer)]} ${fewer} ${text().coins}`;
}

export const carromCard: CardParts = {
  blurb: () => text().blurb,
  Picture: () => (
    <LayoutPicture pieces={[...rack(0), { id: -1, kind: 'striker', x: 96, y: BASELINE_Y }]} />
  ),
  seatLabel: (seat) => text().seats[Number(seat) % 2],
  options() {
    const words = text();
    const choice = (value: 'simple' | 'icf' | Pockets | 'board' | 'game' | 'match') => ({
      value,
      label: words[value],
    });
    return [
      {
        field: 'rules',
        label: words.rules,
        choices: [
          { ...choice('simple'), along: { pockets: 'forgiving' } },
          { ...choice('icf'), along: { pockets: 'real' } },
        ],
      },
      {
        field: 'pockets',
        label: words.pockets,
        help: words.pocketsHelp,
        choices: [choice('forgiving'), choice('real')],
      },
      {
        field: 'length',
        label: words.length,
        choices: [choice('board'), choice('game'), choice('match')],
      },
      {
        field: 'guide',
        label: words.guide,
        choices: [
          { value: true, label: words.on },
          { value: false, label: words.off },
        ],
      },
      {
        field: 'handicap',
        label: 'Handicap',
        help: words.handicapHelp,
        choices: HANDICAPS.map((value) => ({ value, label: handicapLabel(value) })),
      },
    ];
  },
  minutes: 10,
  setupData: (chosen) => chosen,
  daily: { href: '/practice/carrom/daily', title: () => text().daily },
};
