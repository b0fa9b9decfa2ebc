import type { CardParts } from '../contract';
import { translated } from '../../ui/language';
import { Picture } from './drawing/Picture';
import { ringoOptions } from './options';

const text = translated(
  {
    blurb: 'A siege on a round board: seven attackers storm a castle that four defenders guard.',
    seats: ['Attackers', 'Defenders'],
    daily: 'Ringo puzzle',
  },
  {
    blurb: 'Un assedio su un tavoliere rotondo: sette attaccanti, quattro difensori, un castello.',
    seats: ['Attaccanti', 'Difensori'],
    daily: 'Problema di Ringo',
  },
);

export const ringoCard: CardParts = {
  blurb: () => text().blurb,
  Picture,
  seatLabel: (seat) => text().seats[Number(seat)],
  options: ringoOptions,
  daily: { href: '/learn/ringo/daily', title: () => text().daily },
};
