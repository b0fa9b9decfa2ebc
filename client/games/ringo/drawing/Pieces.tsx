import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { CASTLE, type Cell, type Place } from '../../../../games/ringo/cells';
import type { RingoState } from '../../../../games/ringo/match';
import { occupant, opponent, type Side } from '../../../../games/ringo/rules';
import {
  centreOf,
  COURTYARD_RADIUS,
  pieceRadius,
  type Point,
  SIDE,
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
  isDragged?: boolean;
}

export function Pieces({ snapshot, held, isDragged }: PiecesProps): VNode {
  const { board, rings, lastMove, ending } = snapshot;
  const radius = pieceRadius(rings);
  const gripOf = (place: Place) => (place !== held ? undefined : isDragged ? 'dragged' : 'lifted');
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
    </g>
  );
}

interface DraggedProps {
  snapshot: BoardSnapshot;
  held: Cell;
  at: ReadonlySignal<Point>;
}

/** The piece under the pointer, on a layer of its own, which the browser moves without painting. */
export function Dragged({ snapshot: { board, rings }, held, at }: DraggedProps): VNode {
  const piece = useMemo(
    () => <Piece side={occupant(board, held)!} radius={pieceRadius(rings) * 1.35} />,
    [held],
  );
  const { x, y } = at.value;
  const speck = SIDE / 100;
  return (
    <svg
      class="ringo-dragged"
      viewBox={`${-speck / 2} ${-speck / 2} ${speck} ${speck}`}
      style={{ translate: `${x / speck}cqi ${y / speck}cqi` }}
      aria-hidden="true"
    >
      {piece}
    </svg>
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
