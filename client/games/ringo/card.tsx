import type { VNode } from 'preact';
import type { CardParts, GameOption } from '../contract';
import { translated } from '../../ui/language';
import { Piece } from './drawing/Piece';
import { Surface } from './drawing/Surface';
import { centreOf, pieceRadius, translate, VIEW_BOX } from './geometry';

const text = translated(
  {
    blurb: 'A siege on a round board: seven attackers storm a castle that four defenders guard.',
    seats: ['Attackers', 'Defenders'],
    daily: 'Ringo puzzle',
    legs: 'Match',
    legsHelp: 'Attacking is easier, so a fair match has two legs and swaps the sides.',
    oneGame: 'One game',
    fairMatch: 'Fair match',
    attackers: 'Attackers',
    attackersHelp: 'In ordinary play 7 usually win, 6 make a close game, and 5 or 4 usually lose.',
    classic: 'Classic',
    classicHelp: 'Seven attackers, who win most games.',
    even: 'Even',
    evenHelp: 'Six attackers: either side may well win.',
    fairHelp: 'Two games, in which each player attacks once.',
    rings: 'Rings',
    ringsHelp: 'Some boards have six, which makes the way to the castle longer.',
    neutralLimit: 'Limit the neutral zone',
    neutralLimitHelp:
      'An attacker may not enter it if it would then hold more attackers than there are defenders.',
    neutralLeap: 'Leap the neutral zone',
    neutralLeapHelp: 'An enemy in it may be jumped, but is not captured.',
    no: 'No',
    yes: 'Yes',
  },
  {
    blurb: 'Un assedio su un tavoliere rotondo: sette attaccanti, quattro difensori, un castello.',
    seats: ['Attaccanti', 'Difensori'],
    daily: 'Problema di Ringo',
    legs: 'Incontro',
    legsHelp: 'Attaccare è più facile: la sfida alla pari ha due manche, a ruoli invertiti.',
    oneGame: 'Partita secca',
    fairMatch: 'Sfida alla pari',
    attackers: 'Attaccanti',
    attackersHelp: 'Di solito in 7 vincono, in 6 la partita è aperta, in 5 o 4 perdono.',
    classic: 'Classica',
    classicHelp: 'Sette attaccanti, che vincono il più delle volte.',
    even: 'Equilibrata',
    evenHelp: 'Sei attaccanti: può vincere chiunque.',
    fairHelp: 'Due manche, e si attacca una volta a testa.',
    rings: 'Anelli',
    ringsHelp: 'Alcuni tavolieri ne hanno sei, e la strada per il castello si allunga.',
    neutralLimit: 'Zona neutrale limitata',
    neutralLimitHelp:
      'Un attaccante può entrarci solo se così gli attaccanti al suo interno non superano i difensori in gioco.',
    neutralLeap: 'Salto della zona neutrale',
    neutralLeapHelp: 'Un avversario al suo interno si può saltare, ma senza catturarlo.',
    no: 'No',
    yes: 'Sì',
  },
);

const RINGS = 5;
const PIECES = {
  attackers: ['b4', 'c5', 'd3', 'e4', 'f5', 'g3', 'h5'],
  defenders: ['b1', 'd1', 'f2', 'h1'],
} as const;

/** The home page's picture: a game a few moves in. */
function Picture(): VNode {
  return (
    <svg viewBox={VIEW_BOX} width="100%" height="100%" aria-hidden="true">
      <Surface rings={RINGS} />
      {(['attackers', 'defenders'] as const).map((side) =>
        PIECES[side].map((cell) => (
          <g key={cell} transform={translate(centreOf(cell, RINGS))}>
            <Piece side={side} radius={pieceRadius(RINGS)} />
          </g>
        )),
      )}
    </svg>
  );
}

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
      help: words.legsHelp,
      choices: [
        { value: 1, label: words.oneGame },
        { value: 2, label: words.fairMatch },
      ],
    },
    {
      field: 'attackers',
      label: words.attackers,
      help: words.attackersHelp,
      choices: counts(7, 6, 5, 4),
    },
    { field: 'rings', label: words.rings, help: words.ringsHelp, choices: counts(5, 6) },
    {
      field: 'neutralLimit',
      label: words.neutralLimit,
      help: words.neutralLimitHelp,
      choices: offOrOn,
    },
    {
      field: 'neutralLeap',
      label: words.neutralLeap,
      help: words.neutralLeapHelp,
      choices: offOrOn,
    },
  ];
}

export const ringoCard: CardParts = {
  blurb: () => text().blurb,
  Picture,
  seatLabel: (seat) => text().seats[Number(seat)],
  options: ringoOptions,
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
