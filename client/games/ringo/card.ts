import type { CardParts, GameOption } from '../contract';
import { translated } from '../../ui/language';
import { pictureAt } from '../picture';

const text = translated(
  {
    blurb: 'A siege on a round board: seven attackers storm a castle that four defenders guard.',
    seats: ['Attackers', 'Defenders'],
    daily: 'Ringo puzzle',
    legs: 'Match',
    oneGame: 'One game',
    fairMatch: 'Fair match',
    attackers: 'Attackers',
    classic: 'Classic',
    classicHelp: 'Seven attackers, who win most games.',
    even: 'Even',
    evenHelp: 'Six attackers: either side may well win.',
    fairHelp: 'Two games, in which each player attacks once.',
    rings: 'Rings',
    neutralLimit: 'Limit the neutral zone',
    neutralLeap: 'Leap the neutral zone',
    no: 'No',
    yes: 'Yes',
  },
  {
    blurb: 'Un assedio su un tavoliere rotondo: sette attaccanti, quattro difensori, un castello.',
    seats: ['Attaccanti', 'Difensori'],
    daily: 'Problema di Ringo',
    legs: 'Incontro',
    oneGame: 'Partita secca',
    fairMatch: 'Sfida alla pari',
    attackers: 'Attaccanti',
    classic: 'Classica',
    classicHelp: 'Sette attaccanti, che vincono il più delle volte.',
    even: 'Equilibrata',
    evenHelp: 'Sei attaccanti: può vincere chiunque.',
    fairHelp: 'Due manche, e si attacca una volta a testa.',
    rings: 'Anelli',
    neutralLimit: 'Zona neutrale limitata',
    neutralLeap: 'Salto della zona neutrale',
    no: 'No',
    yes: 'Sì',
  },
);

const counts = (...values: number[]) => values.map((value) => ({ value, label: `${value}` }));

export function ringoOptions(): GameOption[] {
  const words = text();
  const offOrOn = [
    { value: false, label: words.no },
    { value: true, label: words.yes },
  ];
  return [
    {
      field: 'legs',
      label: words.legs,
      choices: [
        { value: 1, label: words.oneGame },
        { value: 2, label: words.fairMatch },
      ],
    },
    {
      field: 'attackers',
      label: words.attackers,
      choices: counts(7, 6, 5, 4),
    },
    { field: 'rings', label: words.rings, choices: counts(5, 6) },
    {
      field: 'neutralLimit',
      label: words.neutralLimit,
      choices: offOrOn,
    },
    {
      field: 'neutralLeap',
      label: words.neutralLeap,
      choices: offOrOn,
    },
  ];
}

export const ringoCard: CardParts = {
  blurb: () => text().blurb,
  Picture: pictureAt('/pictures/ringo.svg'),
  seatLabel: (seat) => text().seats[Number(seat)],
  options: ringoOptions,
  loadHelp: () => import('./option-help'),
  presets() {
    const { classic, classicHelp, even, evenHelp, fairMatch, fairHelp } = text();
    return [
      { label: classic, help: classicHelp, minutes: 7 },
      { label: even, help: evenHelp, minutes: 7, setup: { attackers: 6 } },
      { label: fairMatch, help: fairHelp, minutes: 15, setup: { legs: 2 } },
    ];
  },
  strongerSeat({ legs, attackers, rings, position }) {
    if (legs === 2 || position || (attackers === 6 && rings === 5)) return undefined;
    return Number(attackers) > 5 ? '0' : '1';
  },
  setupData: (chosen) => chosen,
  daily: { href: '/learn/ringo/daily', title: () => text().daily },
};
