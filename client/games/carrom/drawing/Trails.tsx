import type { VNode } from 'preact';
import type { StrokeTrace } from '../../../../games/carrom/physics/trace';
import { type Edge, toView } from '../../../../games/carrom/seats';
import { pathThrough } from './Guides';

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
