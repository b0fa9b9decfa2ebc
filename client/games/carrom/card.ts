import type { Pockets } from '../../../games/carrom/geometry';
import { type Handicap, HANDICAPS, parseHandicap } from '../../../games/carrom/handicap';
import type { RuleSet } from '../../../games/carrom/striker';
import { translated } from '../../ui/language';
import type { CardParts, Setup } from '../contract';
import { pictureAt } from '../picture';

const text = translated(
  {
    blurb: 'Flick the striker and pocket the coins. For two, three or four.',
    seats: ['White', 'Black'],
    player: 'Player',
    classic: ['Classic', 'Pocket your nine coins first.'],
    quick: ['Quick', 'Any coin scores. First to 100, for two, three or four.'],
    club: ['Club', 'International rules, real pockets and spin, to 25 points.'],
    daily: 'Carrom board',
    rules: 'Rules',
    simple: 'Simple',
    icf: 'International',
    points: 'Points',
    target: 'First to 100',
    spin: 'Throw and spin',
    pockets: 'Pockets',
    forgiving: 'Forgiving',
    real: 'Real',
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
    blurb: 'Colpisci lo striker e imbuca le pedine. In due, tre o quattro.',
    seats: ['Bianco', 'Nero'],
    player: 'Giocatore',
    classic: ['Classica', 'Imbuca per primo le tue nove pedine.'],
    quick: ['Veloce', 'Ogni pedina vale punti. Ai 100, in due, tre o quattro.'],
    club: ['Club', 'Regole internazionali, buche reali ed effetto, ai 25 punti.'],
    daily: 'Tavolo di Carrom',
    rules: 'Regole',
    simple: 'Semplici',
    icf: 'Internazionali',
    points: 'A punti',
    target: 'Ai 100 punti',
    spin: 'Attrito ed effetto',
    pockets: 'Buche',
    forgiving: 'Facili',
    real: 'Reali',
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

const isPoints = (setup?: Setup): boolean => setup?.rules === 'points';
const isColours = (setup: Setup): boolean => !isPoints(setup);

export const carromCard: CardParts = {
  blurb: () => text().blurb,
  Picture: pictureAt('/pictures/carrom.svg'),
  seatLabel: (seat, setup) =>
    isPoints(setup) ? `${text().player} ${Number(seat) + 1}` : text().seats[Number(seat) % 2],
  playerCountsFor: (setup) => (isPoints(setup) ? [2, 3, 4] : undefined),
  options() {
    const words = text();
    const choice = (value: RuleSet | Pockets | 'board' | 'game' | 'match') => ({
      value,
      label: words[value],
    });
    const on = { value: true, label: words.on };
    const off = { value: false, label: words.off };
    return [
      {
        field: 'rules',
        label: words.rules,
        choices: [
          { ...choice('simple'), along: { pockets: 'forgiving' } },
          { ...choice('icf'), along: { pockets: 'real' } },
          choice('points'),
        ],
      },
      {
        field: 'target',
        label: words.target,
        appliesTo: isPoints,
        choices: [
          { ...off, value: 'none' },
          { ...on, value: 100 },
        ],
      },
      {
        field: 'pockets',
        label: words.pockets,
        choices: [choice('forgiving'), choice('real')],
      },
      { field: 'spin', label: words.spin, choices: [off, on] },
      {
        field: 'length',
        label: words.length,
        appliesTo: isColours,
        choices: [choice('board'), choice('game'), choice('match')],
      },
      { field: 'guide', label: words.guide, choices: [on, off] },
      {
        field: 'handicap',
        label: 'Handicap',
        appliesTo: isColours,
        choices: HANDICAPS.map((value) => ({ value, label: handicapLabel(value) })),
      },
    ];
  },
  loadHelp: () => import('./option-help'),
  presets() {
    const preset = ([label, help]: string[], minutes: number, setup?: Setup) => ({
      label,
      help,
      minutes,
      setup,
    });
    return [
      preset(text().classic, 10),
      preset(text().quick, 5, { rules: 'points', target: 100 }),
      preset(text().club, 45, { rules: 'icf', pockets: 'real', spin: true, length: 'game' }),
    ];
  },
  setupData: (chosen) => chosen,
  daily: { href: '/practice/carrom/daily', title: () => text().daily },
};
