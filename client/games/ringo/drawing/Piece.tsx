import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Side } from '../../../../games/ringo/rules';

/** The sides differ in lightness and emblem, a star or a tower, so colour is never the only cue. */
const FINISHES = {
  attackers: {
    lit: '#cf4b38',
    shaded: '#731812',
    edge: '#3c0b08',
    inlay: '#f7d78f',
    emblem: 'M0-16L4.5-4.5 16 0 4.5 4.5 0 16-4.5 4.5-16 0-4.5-4.5Z',
  },
  defenders: {
    lit: '#fffef8',
    shaded: '#dccba6',
    edge: '#5f4a2b',
    inlay: '#27435f',
    emblem: 'M-11-12h5v4h3.5v-4h5v4H6v-4h5v8l-3 3 2 13H3V7a3 3 0 0 0-6 0v5h-7l2-13-3-3Z',
  },
};

const DRAWN_RADIUS = 32;

interface PieceProps {
  side: Side;
  radius: number;
}

/** One piece, centred on the origin. */
export function Piece({ side, radius }: PieceProps): VNode {
  const id = useId();
  const { lit, shaded, edge, inlay, emblem } = FINISHES[side];
  return (
    <g transform={`scale(${radius / DRAWN_RADIUS})`} fill="none" stroke={edge}>
      <linearGradient id={id} x1="0.2" x2="0.8" y2="1">
        <stop stop-color={lit} />
        <stop offset="1" stop-color={shaded} />
      </linearGradient>
      <circle cx="1.5" cy="5" r="31" fill="#1e0e0255" stroke="#1e0e0222" stroke-width="6" />
      <circle cy="2" r="31" fill={edge} />
      <circle cy="-1" r="31" fill={`url(#${id})`} stroke-width="1.5" />
      <g transform="translate(0 -1)">
        <circle r="22.5" fill={`url(#${id})`} stroke-opacity="0.5" transform="rotate(180)" />
        <path d="M-26-7A27 27 0 0 1 2-27" stroke="#fff8" stroke-width="2" stroke-linecap="round" />
        <path d={emblem} fill={inlay} stroke="none" />
      </g>
    </g>
  );
}
