import type { VNode } from 'preact';
import { COIN_RADIUS, type Point, STRIKER_RADIUS } from '../../../../games/carrom/geometry';
import type { DiscKind } from '../../../../games/carrom/state';

/** A piece as it is drawn. Its y runs up the screen, as in the rules, and not down as in SVG. */
interface DiscProps extends Point {
  kind: DiscKind;
  scale?: number;
  opacity?: number;
}

/** A disc in a list. Its id is its key from frame to frame. */
export type Sprite = DiscProps & { id: number | string };

const ring = (r: number): string => `M0 ${-r}a${r} ${r} 0 1 0 .01 0z`;

/** Each kind has a marking of its own, so that none is known by its colour alone. */
const LOOKS: Record<DiscKind, { face: string; rim: string; ink: string; marking: string }> = {
  white: {
    face: '#fffaf0',
    rim: '#4d3618',
    ink: '#d6bd96',
    marking: ring(10.5) + ring(8.5) + ring(5) + ring(3.4),
  },
  black: {
    face: '#2a2422',
    rim: '#0c0908',
    ink: '#94867b',
    marking: ring(10.5) + ring(9.6) + ring(3),
  },
  queen: {
    face: '#cf2233',
    rim: '#680d16',
    ink: '#ffe9b8',
    marking: 'M-7 6l-2-11 5 4 4-8 4 8 5-4-2 11z',
  },
  striker: {
    face: '#17699c',
    rim: '#0a2f49',
    ink: '#eaf6ff',
    marking: `${ring(16.5)}${ring(13.5)}M0-11l3 8 8 3-8 3-3 8-3-8-8-3 8-3z`,
  },
};

export function Disc({ kind, x, y, scale = 1, opacity }: DiscProps): VNode {
  const radius = kind === 'striker' ? STRIKER_RADIUS : COIN_RADIUS;
  const { face, rim, ink, marking } = LOOKS[kind];
  return (
    <g data-kind={kind} transform={`translate(${x} ${-y}) scale(${scale})`} opacity={opacity}>
      <circle r={radius + 0.6} cx="1" cy="2.4" fill="#2b1503" opacity=".3" />
      <circle r={radius - 0.8} fill={face} stroke={rim} stroke-width="1.6" />
      <path d={marking} fill={ink} fill-rule="evenodd" />
      <path
        d="M-12.6-3A13 13 0 0 1 3-12.6"
        transform={`scale(${radius / COIN_RADIUS})`}
        fill="none"
        stroke="#fff"
        stroke-width="1.6"
        stroke-linecap="round"
        opacity=".4"
      />
    </g>
  );
}
