// Arranging the pieces of free practice, with a pointer or the keys.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { distance, HALF_SURFACE, type Piece, type Point } from '../../../../games/carrom/geometry';
import { movePiece } from '../../../../games/carrom/practice/layout';
import { HALF_BOARD } from '../drawing/Surface';
import { pointerOf } from '../input/listeners';
import './arranger.css';
import { text } from './text';

/** On a phone a coin is 13 px wide, so a press this near to its centre takes it. */
const REACH_PX = 24;
const STEP = { coarse: 10, fine: 1 };
const WAYS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/** Moves a piece by `step`, or by as many steps as it takes to pass another. */
function stepPiece(pieces: Piece[], from: Piece, way: Point, step: number): Piece[] {
  for (let far = step; far < HALF_SURFACE; far += step) {
    const moved = movePiece(pieces, from.id, { x: from.x + way.x * far, y: from.y + way.y * far });
    const to = moved[pieces.indexOf(from)];
    if ((to.x - from.x) * way.x + (to.y - from.y) * way.y > 0) return moved;
  }
  return pieces;
}

interface ArrangerProps {
  pieces: Piece[];
  /** The id of the piece that is moved by a tap on the bare table, and that can be removed. */
  selected?: number;
  onSelect: (id: number) => void;
  onChange: (pieces: Piece[]) => void;
  onRemove: () => void;
}

/** Lies over the board, with a button on each piece. The board draws the pieces themselves. */
export function Arranger({ pieces, selected, onSelect, onChange, onRemove }: ArrangerProps): VNode {
  const area = useRef<HTMLDivElement>(null);
  /** The piece in hand, and where its centre is from the pointer, so that a finger need not hide it. */
  const held = useRef<{ id: number; offset: Point } | undefined>(undefined);

  useLayoutEffect(() => {
    area.current?.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus();
  }, [selected]);

  function press(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return;
    const { onBoard, mmPerPx } = pointerOf(event, area.current!);
    const [nearest] = pieces
      .filter((piece) => distance(piece, onBoard) <= REACH_PX * mmPerPx)
      .sort((one, other) => distance(one, onBoard) - distance(other, onBoard));
    const id = nearest?.id ?? selected;
    if (id === undefined) return;
    const from = nearest ?? onBoard;
    held.current = { id, offset: { x: from.x - onBoard.x, y: from.y - onBoard.y } };
    area.current!.setPointerCapture(event.pointerId);
    onSelect(id);
    if (!nearest) drag(event);
  }

  function drag(event: PointerEvent): void {
    if (!held.current || !event.isPrimary) return;
    const { id, offset } = held.current;
    const { x, y } = pointerOf(event, area.current!).onBoard;
    onChange(movePiece(pieces, id, { x: x + offset.x, y: y + offset.y }));
  }

  function onKey(event: KeyboardEvent, piece: Piece): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const way = WAYS[event.key];
    if (way) onChange(stepPiece(pieces, piece, way, event.shiftKey ? STEP.fine : STEP.coarse));
    else if (event.key === 'Delete' || event.key === 'Backspace') onRemove();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={area}
      class="practice-arranger"
      onPointerDown={press}
      onPointerMove={drag}
      onLostPointerCapture={() => (held.current = undefined)}
      // The focus stays on the selected piece, instead of going to the board.
      onMouseDown={(event) => event.preventDefault()}
    >
      {pieces.map((piece) => (
        <button
          key={piece.id}
          type="button"
          aria-label={text().pieceAt(piece.kind, Math.round(piece.x), Math.round(piece.y))}
          aria-description={text().arrangeKeys}
          aria-pressed={piece.id === selected}
          style={{
            left: `${50 + (50 * piece.x) / HALF_BOARD}%`,
            top: `${50 - (50 * piece.y) / HALF_BOARD}%`,
          }}
          onFocus={() => onSelect(piece.id)}
          onKeyDown={(event) => onKey(event, piece)}
        />
      ))}
    </div>
  );
}
