import type { VNode } from 'preact';
import { COIN_RADIUS, type Point, STRIKER_RADIUS } from '../../../../games/carrom/geometry';
import type { DiscKind } from '../../../../games/carrom/state';
import { degrees } from '../maths';

/** A piece as it is drawn. Its y runs up the screen, as in the rules, and not down as in SVG. */
interface DiscProps extends Point {
  kind: DiscKind;
  scale?: number;
  opacity?: number;
  /** How far it has turned, anticlockwise, in radians. Only a piece that can spin has an angle. */
  angle?: number;
}

/** A disc in a list. Its id is its key from frame to frame. */
export type Sprite = DiscProps & { id: number | string };

/** Finer than any screen shows, and short to write and to parse. */
const rounded = (value: number): number => Math.round(value * 100) / 100;

const ring = (r: number): string => `M0 ${-r}a${r} ${r} 0 1 0 .01 0z`;

/** Rings look the same however they turn, so a coin that can spin has two notches across them. */
const NOTCHES = 'M0 5.5v7M0-5.5v-7';

type Look = Record<'face' | 'rim' | 'ink' | 'marking', string> & { notch?: string };

/** Each kind has a marking of its own, so that none is known by its colour alone. */
const LOOKS: Record<DiscKind, Look> = {
  white: {
    face: '#fffaf0',
    rim: '#4d3618',
    ink: '#d6bd96',
    notch: '#a5824e',
    marking: ring(10.5) + ring(8.5) + ring(5) + ring(3.4),
  },
  black: {
    face: '#2a2422',
    rim: '#0c0908',
    ink: '#94867b',
    notch: '#b9aca0',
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

/** Colours have their own alpha, since `opacity` gives the compositor work for each shape in each frame. */
function partsOf(
  kind: DiscKind,
): Record<'shadow' | 'body' | 'marking' | 'notches' | 'shine', VNode | undefined> {
  const radius = kind === 'striker' ? STRIKER_RADIUS : COIN_RADIUS;
  const { face, rim, ink, marking, notch } = LOOKS[kind];
  const [arc, far, near] = [13, 12.6, 3].map((mm) => rounded((mm * radius) / COIN_RADIUS));
  return {
    shadow: <circle r={radius + 0.6} cx="1" cy="2.4" fill="#2b15034d" />,
    body: <circle r={radius - 0.8} fill={face} stroke={rim} stroke-width="1.6" />,
    marking: <path d={marking} fill={ink} fill-rule="evenodd" />,
    notches: notch ? <path d={NOTCHES} stroke={notch} stroke-width="3.4" /> : undefined,
    shine: (
      <path
        d={`M${-far} ${-near}A${arc} ${arc} 0 0 1 ${near} ${-far}`}
        fill="none"
        stroke="#fff6"
        stroke-width={arc / 8}
        stroke-linecap="round"
      />
    ),
  };
}

/** Made once for each kind, since Preact skips an element that is the same object as last time. */
const parts: Partial<Record<DiscKind, ReturnType<typeof partsOf>>> = {};

export function Disc({ kind, x, y, scale = 1, opacity = 1, angle }: DiscProps): VNode {
  const { shadow, body, marking, notches, shine } = (parts[kind] ??= partsOf(kind));
  const transform = `translate(${rounded(x)} ${rounded(-y)}) scale(${scale})`;
  return (
    <g data-kind={kind} transform={transform} opacity={opacity < 1 ? opacity : undefined}>
      {shadow}
      {body}
      {angle === undefined ? (
        marking
      ) : (
        <g transform={`rotate(${rounded(-degrees(angle))})`}>
          {marking}
          {notches}
        </g>
      )}
      {shine}
    </g>
  );
}
