import type { VNode } from 'preact';
import type { CardParts } from '../contract';
import { translated } from '../../ui/language';
import { Piece } from './drawing/Piece';
import { Surface } from './drawing/Surface';
import { centreOf, pieceRadius, translate, VIEW_BOX } from './geometry';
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

const RINGS = 5;
const PIECES = {
  attackers: ['b4', 'c5', 'd3', 'e4', 'f5', 'g3', 'h5'],
  defenders: ['b1', 'd1', 'f2', 'h1'],
} as const;

/** The home page's picture: a game a few moves in. */
export function Picture(): VNode {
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

export const ringoCard: CardParts = {
  blurb: () => text().blurb,
  Picture,
  seatLabel: (seat) => text().seats[Number(seat)],
  options: ringoOptions,
  daily: { href: '/learn/ringo/daily', title: () => text().daily },
};
