import type { ComponentChildren, VNode } from 'preact';
import type { Edge } from '../../../../games/carrom/seats';
import {
  BASE_CIRCLE_X,
  BASELINE_Y,
  type Colour,
  HALF_TABLE,
  STRIKER_RADIUS,
} from '../../../../games/carrom/geometry';
import { degrees } from '../maths';
import { Disc } from './Disc';
import { type Aim, type Stance, strikerAt } from '../shooter-view';
import { FRAME } from './Surface';

const GAUGE_RADIUS = STRIKER_RADIUS + 10;
const RAIL_Y = HALF_TABLE + FRAME / 2;

/** Turns a drawing made for the bottom of the screen towards the player at `edge`. */
export function Facing({ edge, children }: { edge: Edge; children: ComponentChildren }): VNode {
  return <g transform={`rotate(${-90 * edge})`}>{children}</g>;
}

interface Footing {
  stance: Stance;
  x: number;
}

export function Striker({ stance, x }: Footing): VNode {
  return <Disc kind="striker" {...strikerAt(stance, x)} />;
}

/** Around the striker: an arrow that grows with the power, and a ring that closes at full power. */
export function Gauge({ stance, x, aim: { bearing, power } }: Footing & { aim: Aim }): VNode {
  const base = GAUGE_RADIUS + 7;
  const tip = base + 24 + 76 * power;
  const hue = 150 * (1 - power);
  return (
    <Facing edge={stance.edge}>
      <g
        class="carrom-gauge"
        transform={`translate(${x} ${-BASELINE_Y}) rotate(${degrees(bearing)})`}
        style={{ color: `hsl(${hue} 85% ${42 - hue / 12}%)` }}
      >
        <circle class="carrom-gauge-track" r={GAUGE_RADIUS} />
        <circle
          class="carrom-gauge-fill"
          r={GAUGE_RADIUS}
          pathLength={1}
          stroke-dasharray={`${power} 1`}
          transform={`rotate(${90 - 180 * power})`}
        />
        <path d={`M-7 ${-base}L-4 ${20 - tip}h-9L0 ${-tip}l13 20h-9L7 ${-base}z`} />
      </g>
    </Facing>
  );
}

interface RailProps extends Footing {
  colour: Colour;
  sliding?: boolean;
}

/** A handle in the frame, by which a thumb slides the striker without hiding it. */
export function Rail({ stance, x, colour, sliding }: RailProps): VNode {
  const free = stance.spans.map(([from, to]) => `M${from} ${-BASELINE_Y}H${to}`).join('');
  return (
    <Facing edge={stance.edge}>
      <path class="carrom-spans" d={free} data-sliding={sliding} />
      <path class="carrom-rail" d={`M${-BASE_CIRCLE_X - 30} ${RAIL_Y}H${BASE_CIRCLE_X + 30}`} />
      <g class="carrom-handle" transform={`translate(${x} ${RAIL_Y - 2})`}>
        <rect x="-54" y="-18" width="108" height="36" rx="18" />
        <path d="M-29-8l-9 8 9 8M29-8l9 8-9 8" />
        <Disc kind={colour} x={0} y={0} scale={0.8} />
      </g>
    </Facing>
  );
}
