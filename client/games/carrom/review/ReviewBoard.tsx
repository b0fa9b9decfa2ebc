import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { shootersEdge } from '../../../../games/carrom/board';
import { COIN_RADIUS, type Point, STRIKER_RADIUS } from '../../../../games/carrom/geometry';
import { STRIKER_ID, traceStroke } from '../../../../games/carrom/physics/trace';
import { type Edge, edgeOf, toView } from '../../../../games/carrom/seats';
import type { CarromState } from '../../../../games/carrom/state';
import type { Stroke } from '../../../../games/carrom/striker';
import type { Move } from '../../../../games/traits';
import type { ReviewBoardProps } from '../../review';
import { Board } from '../Board';
import { Layer } from '../drawing/Layer';
import { pathThrough } from '../drawing/Marks';
import { describePlace, describePose } from '../input/text';
import { guideOf, poseOf, shooterViewOf } from '../shooter-view';
import { secondMoveOf } from './marks';
import './review.css';
import { text } from './text';

/** About how many straight runs of a piece are drawn, unless it is the pot. More would cover the table. */
const RUNS_SHOWN = 2;

/** The striker's way to the piece that it pots or first hits, then the ways of those pieces. */
function routesOf(G: CarromState, stroke: Stroke): Point[][] {
  const { paths, impacts } = traceStroke(G.pieces, shootersEdge(G), stroke, G);
  const contact = impacts.find(({ against }) => against === 'piece');
  const striker = paths.at(-1)!;
  const dropped = paths.filter(({ drop }) => drop).map(({ id }) => id);
  const potting = impacts.find(
    ({ ids }) => ids.includes(STRIKER_ID) && ids.some((id) => dropped.includes(id)),
  );
  const until = striker.drop || !contact ? Infinity : (potting ?? contact).time;
  const pieces = paths.flatMap(({ id, segments, drop }) => {
    if (id === STRIKER_ID) return [];
    // A piece's first segment is its rest before the stroke.
    const points = drop ? [...segments.slice(1), drop] : segments.slice(1);
    if (contact?.ids.includes(id)) return [drop ? points : points.slice(0, RUNS_SHOWN + 1)];
    return drop ? [points.slice(-RUNS_SHOWN - 2)] : [];
  });
  return [striker.segments.filter(({ time }) => time <= until), ...pieces];
}

/** What the green lines show, for a screen reader. */
function describeBest(G: CarromState, stroke: Stroke): string {
  const guide = guideOf(shooterViewOf(G, 0), stroke);
  return text().best(`${describePlace(stroke.x)}, ${describePose(poseOf(stroke), guide)}`);
}

interface MarkProps {
  G: CarromState;
  move: Move;
  bottom: Edge;
  kind: string;
}

/** A stroke's routes, or the spot of a placing. */
function Mark({ G, move, bottom, kind }: MarkProps): VNode {
  const isStroke = move.name === 'strike';
  const routes = useMemo(
    () => (isStroke ? routesOf(G, move.args[0] as Stroke) : [[move.args[0] as Point]]),
    [G, move],
  ).map((route) => route.map((point) => toView(bottom, point)));
  const [[start]] = routes;
  const lines = (
    <>
      <path d={routes.map(pathThrough).join('')} />
      <circle cx={start.x} cy={-start.y} r={isStroke ? STRIKER_RADIUS : COIN_RADIUS} />
    </>
  );
  return (
    <g class="carrom-route" data-kind={kind}>
      <g class="carrom-route-casing">{lines}</g>
      {lines}
    </g>
  );
}

/** A ring around the place of a piece. */
function Ring({ at, bottom, kind }: { at: Point; bottom: Edge; kind: string }): VNode {
  const { x, y } = toView(bottom, at);
  return <circle class="carrom-route" data-kind={kind} cx={x} cy={-y} r={COIN_RADIUS + 7} />;
}

/** The table, with the stroke played beside the one that teaches most. */
export function ReviewBoard({ marks, lastTry, ...props }: ReviewBoardProps<CarromState>): VNode {
  const { position, viewpoint, active } = props;
  const { G, ctx } = position;
  const { played, atFault } = marks;
  const second = useMemo(() => secondMoveOf(G, marks), [G, played, marks.better, marks.comment]);
  const drawn = { G, bottom: edgeOf(Number(viewpoint), G.numPlayers) };
  return (
    <div class="carrom-review" data-controls={lastTry !== undefined}>
      <Board
        {...props}
        // A board that is over shows no waiting striker, which here would be a third one.
        position={active ? position : { G, ctx: { ...ctx, gameover: true } }}
        kept={active ? (lastTry?.args[0] as Stroke | undefined) : undefined}
      >
        <Layer>
          {played && <Mark {...drawn} move={played} kind={atFault ? 'fault' : 'played'} />}
          {second && <Mark {...drawn} {...second} />}
          {second?.piece && <Ring bottom={drawn.bottom} at={second.piece} kind={second.kind} />}
        </Layer>
      </Board>
      <p class="visually-hidden" aria-live="polite">
        {second?.kind === 'better' &&
          second.move.name === 'strike' &&
          describeBest(G, second.move.args[0] as Stroke)}
      </p>
    </div>
  );
}
