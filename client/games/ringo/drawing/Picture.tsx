import type { VNode } from 'preact';
import { centreOf, pieceRadius, translate, VIEW_BOX } from '../geometry';
import { Piece } from './Piece';
import { Surface } from './Surface';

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
