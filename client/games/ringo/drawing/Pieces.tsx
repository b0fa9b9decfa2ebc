import type { VNode } from 'preact';
import { CASTLE, type Cell, type Place } from '../../../../games/ringo/cells';
import { opponent, type Side } from '../../../../games/ringo/rules';
import { centreOf, COURTYARD_RADIUS, pieceRadius, type Point, translate } from '../geometry';
import type { Scene } from '../scene';
import { Piece } from './Piece';

interface Standing {
  key: string;
  side: Side;
  place: Place;
  at: Point;
}

/** The piece that moved last comes last, so that it passes over the others. */
function piecesOf({ board, rings, lastMove }: Scene): Standing[] {
  const onCells = (['attackers', 'defenders'] as const).flatMap((side) =>
    board[side].map((place) => ({ key: side + place, side, place, at: centreOf(place, rings) })),
  );
  const inCastle = Array.from({ length: board.castle }, (_, index): Standing => ({
    key: CASTLE + index,
    side: 'attackers',
    place: CASTLE,
    at: { x: (2 * index + 1 - board.castle) * (pieceRadius(rings) + 2), y: 0 },
  }));
  const moved = ({ place }: Standing) => Number(place === lastMove?.to);
  return [...onCells, ...inCastle].sort((a, b) => moved(a) - moved(b));
}

interface PiecesProps {
  scene: Scene;
  held?: Cell;
  drag?: Point;
}

export function Pieces({ scene, held, drag }: PiecesProps): VNode {
  const { board, rings, lastMove, ending } = scene;
  const radius = pieceRadius(rings);
  const gripOf = (place: Place) => (place !== held ? undefined : drag ? 'dragged' : 'lifted');
  return (
    <g key={scene.leg} class="ringo-pieces">
      {board.castle > 0 && <circle class="ringo-shade" r={COURTYARD_RADIUS} />}
      {lastMove?.captured && (
        <g
          key={`fallen${lastMove.captured}`}
          transform={translate(centreOf(lastMove.captured, rings))}
        >
          <g class="ringo-fallen">
            <Piece side={opponent(lastMove.side)} radius={radius} />
          </g>
        </g>
      )}
      {piecesOf(scene).map(({ key, side, place, at }) => (
        <g
          key={key}
          data-side={side}
          data-place={place}
          style={{ transform: `translate(${at.x}px, ${at.y}px)` }}
        >
          <g class="ringo-piece" data-grip={gripOf(place)}>
            {ending?.winner === side && <circle class="ringo-laurel" r={radius + 5} />}
            <Piece side={side} radius={radius} />
          </g>
        </g>
      ))}
      {drag && (
        <g class="ringo-dragged" transform={translate(drag)}>
          <Piece side={board.toMove} radius={radius * 1.35} />
        </g>
      )}
    </g>
  );
}
