import type { ComponentChildren, VNode } from 'preact';
import type { Edge } from '../../games/carrom/seats';
import {
  BASE_CIRCLE_X,
  BASELINE_Y,
  type Colour,
  HALF_TABLE,
  STRIKER_RADIUS,
} from '../../games/carrom/table';
import { Disc } from './Disc';
import { type Aim, type Stance, strikerAt } from './stance';
import { FRAME } from './Wood';

const GAUGE_RADIUS = STRIKER_RADIUS + 10;
const RAIL_Y = HALF_TABLE + FRAME / 2;

/** Turns a drawing made for the bottom of the screen towards the player at `edge`. */
export function Facing({ edge, children }: { edge: Edge; children: ComponentChildren }): VNode {
  return <g transform={`rotate(${-90 * edge})`}>{children}</g>;
}

/** An arrow that grows with the power, and a ring that closes at full power. */
function Gauge({ aim: { bearing, power } }: { aim: Aim }): VNode {
  const tip = GAUGE_RADIUS + 28 + 70 * power;
  const hue = 150 * (1 - power);
  return (
    <g
      class="carrom-gauge"
      transform={`rotate(${(bearing * 180) / Math.PI})`}
      style={{ color: `hsl(${hue} 80% ${42 - hue / 15}%)` }}
    >
      <circle class="carrom-gauge-track" r={GAUGE_RADIUS} />
      <circle
        class="carrom-gauge-fill"
        r={GAUGE_RADIUS}
        pathLength={1}
        stroke-dasharray={`${power} 1`}
        transform={`rotate(${90 - 180 * power})`}
      />
      <path
        d={`M-7 ${-GAUGE_RADIUS - 7}L-3 ${20 - tip}h-9L0 ${-tip}l12 20h-9L7 ${-GAUGE_RADIUS - 7}z`}
      />
    </g>
  );
}

export function Striker({ stance, x, aim }: { stance: Stance; x: number; aim?: Aim }): VNode {
  return (
    <g class="carrom-striker">
      <Facing edge={stance.edge}>
        <g transform={`translate(${x} ${-BASELINE_Y})`}>{aim && <Gauge aim={aim} />}</g>
      </Facing>
      <Disc kind="striker" {...strikerAt(stance, x)} />
    </g>
  );
}

interface RailProps {
  stance: Stance;
  x: number;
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
