import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { CASTLE, type Cell, type Place } from '../../../../games/ringo/cells';
import type { RingoMove, Side } from '../../../../games/ringo/rules';
import {
  CASTLE_RADIUS,
  cellPath,
  centreOf,
  FIELD_RADIUS,
  pieceRadius,
  polar,
  slicePath,
  translate,
} from '../geometry';
import { pathThrough, routeOf } from '../route';
import { Piece } from './Piece';

interface MoveProps {
  move: RingoMove;
  rings: number;
}

function Highlight({ place, rings, kind }: { place: Place; rings: number; kind: string }): VNode {
  const marked = { class: 'ringo-wash', 'data-kind': kind, 'data-at': place };
  if (place === CASTLE) return <circle {...marked} r={CASTLE_RADIUS} />;
  return <path {...marked} d={cellPath(place, rings)} />;
}

function Cross({ size }: { size: number }): VNode {
  return <path d={`M${-size} ${-size}L${size} ${size}M${size} ${-size}L${-size} ${size}`} />;
}

/** Highlights both cells, with a trail between them and a cross where a piece was captured. */
export function LastMove({ move, rings }: MoveProps): VNode {
  return (
    <g>
      <Highlight place={move.from} rings={rings} kind="last" />
      <Highlight place={move.to} rings={rings} kind="last" />
      <g class="ringo-trail">
        <path d={pathThrough(routeOf(move, rings))} stroke-dasharray="0 13" />
        <circle transform={translate(centreOf(move.from, rings))} r="6" />
      </g>
      {move.captured && (
        <g class="ringo-loss" transform={translate(centreOf(move.captured, rings))}>
          <circle r="21" />
          <Cross size={8} />
        </g>
      )}
    </g>
  );
}

/** A move that waits to be played: both cells, and a faint piece where it will land. */
export function Pending({ move, rings, side }: MoveProps & { side: Side }): VNode {
  return (
    <g>
      <Highlight place={move.from} rings={rings} kind="pending" />
      <Highlight place={move.to} rings={rings} kind="pending" />
      <g opacity="0.6" transform={translate(centreOf(move.to, rings))}>
        <Piece side={side} radius={pieceRadius(rings)} />
      </g>
    </g>
  );
}

interface ChoicesProps {
  held: Cell;
  moves: RingoMove[];
  over?: Place;
  rings: number;
}

/** Where the held piece may go: a dot for a step, a target for a capture. */
export function Destinations({ held, moves, over, rings }: ChoicesProps): VNode {
  return (
    <g>
      <Highlight place={held} rings={rings} kind="held" />
      {moves.map(({ to, captured }) => (
        <g key={to} class="ringo-destination" data-captures={Boolean(captured)}>
          <Highlight place={to} rings={rings} kind={to === over ? 'aimed' : 'open'} />
          <g transform={translate(centreOf(to, rings))}>
            {captured && <circle class="ringo-target" r={pieceRadius(rings) - 7} />}
            <circle class="ringo-dot" r={captured ? 10 : 14} />
          </g>
        </g>
      ))}
    </g>
  );
}

/** A badge on each enemy that the held piece can take. */
export function CaptureBadges({ moves, rings }: Pick<ChoicesProps, 'moves' | 'rings'>): VNode {
  const shoulder = translate(polar(pieceRadius(rings), 45));
  return (
    <g class="ringo-victims">
      {moves.map(
        ({ captured }) =>
          captured && (
            <g key={captured} transform={translate(centreOf(captured, rings)) + shoulder}>
              <circle r="17" />
              <Cross size={6.5} />
            </g>
          ),
      )}
    </g>
  );
}

/** An arrow that starts at the edge of the piece to move. */
export function Hint({ move, rings }: MoveProps): VNode {
  const route = routeOf(move, rings);
  const [start] = route;
  const [before, tip] = route.slice(-2);
  const clear = route.filter(
    ({ x, y }) => Math.hypot(x - start.x, y - start.y) > pieceRadius(rings),
  );
  const heading = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const arrow = (
    <>
      <circle transform={translate(start)} r={pieceRadius(rings) + 4} />
      <path d={pathThrough(clear)} />
      <path d="M-14-17L5 0-14 17" transform={`${translate(tip)} rotate(${heading})`} />
    </>
  );
  return (
    <g class="ringo-hint">
      <g class="ringo-hint-casing">{arrow}</g>
      {arrow}
    </g>
  );
}

const RAY_COUNT = 24;
const RAYS = Array.from({ length: RAY_COUNT }, (_, ray) => {
  const degrees = (ray * 360) / RAY_COUNT;
  return slicePath(CASTLE_RADIUS, FIELD_RADIUS, degrees - 3.5, degrees + 3.5);
}).join('');

/** Rays of light from the castle, shown when a leg is won. */
export function VictoryRays(): VNode {
  const id = useId();
  return (
    <g class="ringo-triumph">
      <radialGradient id={id}>
        <stop offset="0.2" stop-color="#fff6cf" stop-opacity="0.95" />
        <stop offset="0.85" stop-color="#ffd65c" stop-opacity="0" />
      </radialGradient>
      <path d={RAYS} fill={`url(#${id})`} />
    </g>
  );
}
