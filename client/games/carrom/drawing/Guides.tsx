// The lines that a shooter sees while aiming.

import type { VNode } from 'preact';
import type { Guide } from '../../../../games/carrom/physics/guide';
import { BASELINE_Y, type Point, STRIKER_RADIUS } from '../../../../games/carrom/geometry';
import { degrees } from '../maths';
import type { Stance } from '../shooter-view';
import { Facing } from './Striker';

const STRUCK_LENGTH = 150;
const GLANCE_LENGTH = 60;

function line(points: Point[]): string {
  return points.map(({ x, y }, index) => `${index === 0 ? 'M' : 'L'}${x} ${-y}`).join('');
}

function headed(from: Point, heading: Point): string {
  return `translate(${from.x} ${-from.y}) rotate(${degrees(Math.atan2(-heading.y, heading.x))})`;
}

/** The striker's way to its first contact, and the way that the struck piece sets off. */
export function GuideLines({ guide: { path, drops, struck } }: { guide: Guide }): VNode {
  const end = path[path.length - 1];
  return (
    <g class="carrom-guide">
      <path class="carrom-path" d={line(path.slice(0, 2))} />
      <path class="carrom-path" d={line(path.slice(1))} opacity=".5" />
      <circle cx={end.x} cy={-end.y} r={STRIKER_RADIUS} opacity={struck ? 1 : 0.5} />
      {drops && <path class="carrom-drop" d={`M${end.x - 12} ${-end.y - 12}l24 24m0-24l-24 24`} />}
      {struck && (
        <>
          <path
            d={`M${STRIKER_RADIUS} 0H${GLANCE_LENGTH}`}
            transform={headed(end, struck.strikerHeading)}
            opacity=".45"
          />
          {['carrom-halo', 'carrom-struck'].map((look) => (
            <path
              key={look}
              class={look}
              d={`M0 0H${STRUCK_LENGTH}m-13-8l13 8-13 8`}
              transform={headed(struck.piece, struck.heading)}
            />
          ))}
        </>
      )}
    </g>
  );
}

export interface CordProps {
  /** Where the pull began. Letting go within `slack` of it cancels the stroke. */
  from: Point;
  /** Where the pointer is. */
  to: Point;
  slack: number;
}

/** A line from the start of a pull to the pointer. */
export function Cord({ from, to, slack }: CordProps): VNode {
  return (
    <g class="carrom-cord">
      <circle cx={from.x} cy={-from.y} r={slack} />
      <path d={line([from, to])} />
      <circle cx={to.x} cy={-to.y} r={slack / 2} />
    </g>
  );
}

/** A ghost of a fingertip that shows a newcomer the pull. */
export function Coach({ stance, x }: { stance: Stance; x: number }): VNode {
  return (
    <Facing edge={stance.edge}>
      <g class="carrom-coach" transform={`translate(${x} ${-BASELINE_Y})`}>
        <path d="M0 34v58m-12-14l12 14 12-14" />
        <circle r="27" />
      </g>
    </Facing>
  );
}
