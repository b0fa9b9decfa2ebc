// The striker on its baseline, with its power gauge and the slider that moves it.

import type { ComponentChildren, VNode } from 'preact';
import {
  BASE_CIRCLE_X,
  BASELINE_Y,
  type Colour,
  HALF_SURFACE,
  STRIKER_RADIUS,
} from '../../../../games/carrom/geometry';
import type { Edge } from '../../../../games/carrom/seats';
import { degrees } from '../maths';
import { type ShooterView, type StrikerAim, strikerPoint } from '../shooter-view';
import { Disc } from './Disc';
import { FRAME } from './Surface';

const GAUGE_RADIUS = STRIKER_RADIUS + 10;
const RAIL_Y = HALF_SURFACE + FRAME / 2;

/** Turns a drawing made for the bottom of the screen towards the player at `edge`. */
export function Facing({ edge, children }: { edge: Edge; children: ComponentChildren }): VNode {
  return <g transform={`rotate(${-90 * edge})`}>{children}</g>;
}

interface StrikerProps {
  shooterView: ShooterView;
  x: number;
}

export function Striker({ shooterView, x }: StrikerProps): VNode {
  return <Disc kind="striker" {...strikerPoint(shooterView, x)} />;
}

/** Around the striker: an arrow that grows with the power, and a ring that closes at full power. */
export function PowerGauge({
  shooterView,
  x,
  aim: { bearing, power },
}: StrikerProps & { aim: StrikerAim }): VNode {
  const base = GAUGE_RADIUS + 7;
  const tip = base + 24 + 76 * power;
  const hue = 150 * (1 - power);
  return (
    <Facing edge={shooterView.edge}>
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

interface SliderRailProps extends StrikerProps {
  colour: Colour;
  sliding?: boolean;
}

/** A handle in the frame, by which a thumb slides the striker without hiding it. */
export function SliderRail({ shooterView, x, colour, sliding }: SliderRailProps): VNode {
  const free = shooterView.spans.map(([from, to]) => `M${from} ${-BASELINE_Y}H${to}`).join('');
  return (
    <Facing edge={shooterView.edge}>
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
