// The lines on the table: those that a shooter sees while aiming, and the trails of a stroke.

import type { VNode } from 'preact';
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
import { roomToFrame, type ShooterView } from '../shooter-view';
import { Facing } from './Striker';

const GLANCE_LENGTH = 60;

export function pathThrough(points: Point[]): string {
  return points.map(({ x, y }, index) => `${index === 0 ? 'M' : 'L'}${x} ${-y}`).join('');
}

function transformAlong(from: Point, heading: Point): string {
  return `translate(${from.x} ${-from.y}) rotate(${degrees(Math.atan2(-heading.y, heading.x))})`;
}

/**
 * The struck piece's run, up to whatever it meets first. A faint line goes on to the frame, so that
 * it can be lined up with a pocket at any power. A pocket that it reaches is ringed.
 */
function StruckLine({
  piece,
  heading,
  end,
  drops,
  rattles,
}: NonNullable<AimingGuide['struck']>): VNode {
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
export function PullDemo({ shooterView, x }: { shooterView: ShooterView; x: number }): VNode {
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
