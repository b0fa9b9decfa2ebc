import type { VNode } from 'preact';
import { CASTLE, type Cell, type Place } from '../../../../games/ringo/cells';
import type { RingoState } from '../../../../games/ringo/match';
import { occupant, opponent, type Side } from '../../../../games/ringo/rules';
import {
  centreOf,
  COURTYARD_RADIUS,
  pieceRadius,
  type Point,
  translate,
  VIEW_BOX,
} from '../geometry';
import { type BoardSnapshot, snapshotOf } from '../snapshot';
import { Piece } from './Piece';
import { Surface } from './Surface';

interface PlacedPiece {
  key: string;
  side: Side;
  place: Place;
  at: Point;
}

/** The piece that moved last comes last, so that it passes over the others. */
function piecesOf({ board, rings, lastMove }: BoardSnapshot): PlacedPiece[] {
  const onCells = (['attackers', 'defenders'] as const).flatMap((side) =>
    board[side].map((place) => ({ key: side + place, side, place, at: centreOf(place, rings) })),
  );
  const inCastle = Array.from({ length: board.castle }, (_, index): PlacedPiece => ({
    key: CASTLE + index,
    side: 'attackers',
    place: CASTLE,
    at: { x: (2 * index + 1 - board.castle) * (pieceRadius(rings) + 2), y: 0 },
  }));
  const moved = ({ place }: PlacedPiece) => Number(place === lastMove?.to);
  return [...onCells, ...inCastle].sort((a, b) => moved(a) - moved(b));
}

interface PiecesProps {
  snapshot: BoardSnapshot;
  held?: Cell;
  drag?: Point;
}

export function Pieces({ snapshot, held, drag }: PiecesProps): VNode {
  const { board, rings, lastMove, ending } = snapshot;
  const radius = pieceRadius(rings);
  const gripOf = (place: Place) => (place !== held ? undefined : drag ? 'dragged' : 'lifted');
  return (
    <g key={snapshot.leg} class="ringo-pieces">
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
      {piecesOf(snapshot).map(({ key, side, place, at }) => (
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
      {drag && held && (
        <g class="ringo-dragged" transform={translate(drag)}>
          <Piece side={occupant(board, held)!} radius={radius * 1.35} />
        </g>
      )}
    </g>
  );
}

export function PositionPicture({ G }: { G: RingoState }): VNode {
  return (
    <svg viewBox={VIEW_BOX} aria-hidden="true">
      <Surface rings={G.options.rings} />
      <Pieces snapshot={snapshotOf(G)} />
    </svg>
  );
}
