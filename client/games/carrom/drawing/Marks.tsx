// The striker on its baseline, the marks that show its aim and power, and the trails of a stroke.

import type { ComponentChildren, VNode } from 'preact';
import {
  BASELINE_Y,
  COIN_RADIUS,
  distance,
  POCKET_OFFSET,
  POCKET_RADIUS,
  type Point,
  STRIKER_RADIUS,
} from '../../../../games/carrom/geometry';
import type { AimingGuide } from '../../../../games/carrom/physics/guide';
import type { StrokeTrace } from '../../../../games/carrom/physics/trace';
import { type Edge, toView } from '../../../../games/carrom/seats';
import { degrees } from '../maths';
import { roomToFrame, type ShooterView, type StrikerAim, strikerPoint } from '../shooter-view';
import { Disc } from './Disc';

const GAUGE_RADIUS = STRIKER_RADIUS + 10;
const AIM_LINE_LENGTH = 260;
const GLANCE_LENGTH = 60;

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

interface AimProps extends StrikerProps {
  aim: StrikerAim;
}

/** Puts a drawing's origin at the striker, and turns its top the way that the striker is aimed. */
function alongAim(x: number, { bearing }: StrikerAim): string {
  return `translate(${x} ${-BASELINE_Y}) rotate(${degrees(bearing)})`;
}

/** Around the striker: an arrow that grows with the power, and a ring that closes at full power. */
export function PowerGauge({ shooterView, x, aim }: AimProps): VNode {
  const { power } = aim;
  const base = GAUGE_RADIUS + 7;
  const tip = base + 24 + 76 * power;
  const hue = 150 * (1 - power);
  const color = `hsl(${hue} 85% ${42 - hue / 12}%)`;
  return (
    <Facing edge={shooterView.edge}>
      <g class="carrom-gauge" transform={alongAim(x, aim)} style={{ color }}>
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
export function AimLine({ shooterView, x, aim }: AimProps): VNode {
  const heading = { x: Math.sin(aim.bearing), y: Math.cos(aim.bearing) };
  const length = Math.min(AIM_LINE_LENGTH, roomToFrame({ x, y: BASELINE_Y }, heading));
  return (
    <Facing edge={shooterView.edge}>
      <g class="carrom-guide" transform={alongAim(x, aim)}>
        <path class="carrom-path" d={`M0 0V${-length}`} />
      </g>
    </Facing>
  );
}

/** The stretches of the baseline where the striker may stand. */
export function FreeSpans({ edge, spans, sliding }: ShooterView & { sliding: boolean }): VNode {
  const free = spans.map(([from, to]) => `M${from} ${-BASELINE_Y}H${to}`).join('');
  return (
    <Facing edge={edge}>
      <path class="carrom-spans" d={free} data-sliding={sliding} />
    </Facing>
  );
}

export function pathThrough(points: Point[]): string {
  return points.map(({ x, y }, index) => `${index === 0 ? 'M' : 'L'}${x} ${-y}`).join('');
}

function transformAlong(from: Point, heading: Point): string {
  return `translate(${from.x} ${-from.y}) rotate(${degrees(Math.atan2(-heading.y, heading.x))})`;
}

type Struck = NonNullable<AimingGuide['struck']>;

/**
 * The struck piece's run, up to whatever it meets first. A faint line goes on to the frame, so that
 * it can be lined up with a pocket at any power. A pocket that it reaches is ringed.
 */
function StruckLine({ piece, heading, end, drops, rattles }: Struck): VNode {
  const run = Math.max(distance(piece, end), 1.5 * COIN_RADIUS);
  const transform = transformAlong(piece, heading);
  return (
    <>
      <path class="carrom-beyond" d={`M0 0H${roomToFrame(piece, heading)}`} transform={transform} />
      {(drops || rattles) && (
        <circle
          class="carrom-pot"
          data-drops={drops}
          cx={Math.sign(end.x) * POCKET_OFFSET}
          cy={-Math.sign(end.y) * POCKET_OFFSET}
          r={POCKET_RADIUS + 5}
        />
      )}
      {['carrom-halo', 'carrom-struck'].map((look) => (
        <path key={look} class={look} d={`M0 0H${run}m-13-8l13 8-13 8`} transform={transform} />
      ))}
    </>
  );
}

/** The striker's path to its first contact, and where the struck piece goes. */
export function GuideLines({ guide: { path, drops, struck } }: { guide: AimingGuide }): VNode {
  const end = path[path.length - 1];
  return (
    <g class="carrom-guide">
      <path class="carrom-path" d={pathThrough(path.slice(0, 2))} />
      <path class="carrom-path" d={pathThrough(path.slice(1))} opacity=".5" />
      <circle cx={end.x} cy={-end.y} r={STRIKER_RADIUS} opacity={struck ? 1 : 0.5} />
      {drops && <path class="carrom-drop" d={`M${end.x - 12} ${-end.y - 12}l24 24m0-24l-24 24`} />}
      {struck && (
        <>
          <path
            d={`M${STRIKER_RADIUS} 0H${GLANCE_LENGTH}`}
            transform={transformAlong(end, struck.strikerHeading)}
            opacity=".45"
          />
          <StruckLine {...struck} />
        </>
      )}
    </g>
  );
}

interface PullLineProps {
  /** Where the pull began. Letting go within `deadZone` of it cancels the stroke. */
  from: Point;
  /** Where the pointer is. */
  to: Point;
  deadZone: number;
}

/** A line from the start of a pull to the pointer. */
export function PullLine({ from, to, deadZone }: PullLineProps): VNode {
  return (
    <g class="carrom-pull-line">
      <circle cx={from.x} cy={-from.y} r={deadZone} />
      <path d={pathThrough([from, to])} />
      <circle cx={to.x} cy={-to.y} r={deadZone / 2} />
    </g>
  );
}

/** An animated fingertip that shows a newcomer how to pull. */
export function PullDemo({ shooterView, x }: StrikerProps): VNode {
  return (
    <Facing edge={shooterView.edge}>
      <g class="carrom-coach" transform={`translate(${x} ${-BASELINE_Y})`}>
        <path d="M0 34v58m-12-14l12 14 12-14" />
        <circle r="27" />
      </g>
    </Facing>
  );
}

/** The way that each piece went in a stroke, with a ring where it started. */
export function Trails({ trace, bottom }: { trace: StrokeTrace; bottom: Edge }): VNode {
  const moved = trace.paths.filter(({ segments }) => segments.length > 1);
  return (
    <g class="carrom-trails">
      {moved.map(({ id, kind, segments }) => {
        const points = segments.map((segment) => toView(bottom, segment));
        return (
          <g key={id} data-trail={kind}>
            <circle cx={points[0].x} cy={-points[0].y} r="5" />
            <path d={pathThrough(points)} />
          </g>
        );
      })}
    </g>
  );
}
