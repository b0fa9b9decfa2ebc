// The striker on its baseline, with the marks that show its aim and power.

import type { ComponentChildren, VNode } from 'preact';
import { BASELINE_Y, STRIKER_RADIUS } from '../../../../games/carrom/geometry';
import type { Edge } from '../../../../games/carrom/seats';
import { degrees } from '../maths';
import { roomToFrame, type ShooterView, type StrikerAim, strikerPoint } from '../shooter-view';
import { Disc } from './Disc';

const GAUGE_RADIUS = STRIKER_RADIUS + 10;
const AIM_LINE_LENGTH = 260;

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

/** A short line ahead of another player's striker. It shows their aim, but not their guide. */
export function AimLine({ shooterView, x, aim }: StrikerProps & { aim: StrikerAim }): VNode {
  return (
    <Facing edge={shooterView.edge}>
      <g
        class="carrom-guide"
        transform={`translate(${x} ${-BASELINE_Y}) rotate(${degrees(aim.bearing)})`}
      >
        <path class="carrom-path" d={`M0 0V${-aimLineLength(x, aim)}`} />
      </g>
    </Facing>
  );
}

function aimLineLength(x: number, { bearing }: StrikerAim): number {
  const heading = { x: Math.sin(bearing), y: Math.cos(bearing) };
  return Math.min(AIM_LINE_LENGTH, roomToFrame({ x, y: BASELINE_Y }, heading));
}

/** The stretches of the baseline where the striker may stand. */
export function FreeSpans({
  shooterView,
  sliding,
}: {
  shooterView: ShooterView;
  sliding: boolean;
}): VNode {
  const free = shooterView.spans.map(([from, to]) => `M${from} ${-BASELINE_Y}H${to}`).join('');
  return (
    <Facing edge={shooterView.edge}>
      <path class="carrom-spans" d={free} data-sliding={sliding} />
    </Facing>
  );
}
