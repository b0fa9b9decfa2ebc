import { useSignal, type ReadonlySignal } from '@preact/signals';
import type { HTMLAttributes, TargetedMouseEvent, TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { CASTLE, type Cell, cellAt, type Place } from '../../../../games/ringo/cells';
import {
  CASTLE_RADIUS,
  centreOf,
  FIELD_RADIUS,
  type Point,
  ringWidth,
  SECTOR_DEGREES,
  SIDE,
} from '../geometry';
import { type PieceSelection, movesFrom } from '../selection';

/** How far a press may wander, in the board's units, and still be a tap. */
const TAP_SLACK = 14;

interface Press {
  pointerId: number;
  byMouse: boolean;
  piece: Cell;
  start: Point;
  dragging: boolean;
}

interface PointerControls {
  /** Where the held piece is, while it is dragged. As a signal, it moves without the board being rendered. */
  drag?: ReadonlySignal<Point>;
  /** The piece or destination that the pointer is over. */
  over?: Place;
  /** Returns where the last move's piece was dropped, and forgets it. */
  takeDrop: () => Point | undefined;
  handlers: HTMLAttributes<HTMLDivElement>;
}

/** How far from a place's centre a pointer still hits it, in ring widths. Its edge is at 0.5. */
const REACH = 0.85;

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The place exactly under a point. The rim counts as part of the outer ring. */
function placeUnder({ x, y }: Point, rings: number): Place | undefined {
  const radius = Math.hypot(x, y);
  if (radius <= CASTLE_RADIUS) return CASTLE;
  if (radius > FIELD_RADIUS + ringWidth(rings)) return undefined;
  const ring = Math.ceil((radius - CASTLE_RADIUS) / ringWidth(rings));
  const degrees = (Math.atan2(x, -y) * 180) / Math.PI;
  return cellAt(Math.round(degrees / SECTOR_DEGREES), Math.min(ring, rings));
}

/** The place that a pointer means. A ring is thinner than a finger, so a near `likely` one wins. */
function hitTest(point: Point, rings: number, likely: Place[]): Place | undefined {
  const under = placeUnder(point, rings);
  if (under && likely.includes(under)) return under;
  const gap = (place: Place) => distance(point, centreOf(place, rings));
  const near = likely.filter((place) => gap(place) < REACH * ringWidth(rings));
  return near.toSorted((a, b) => gap(a) - gap(b))[0] ?? under;
}

function pointOf(event: TargetedMouseEvent<HTMLElement>): Point {
  const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
  return {
    x: ((event.clientX - left) / width - 0.5) * SIDE,
    y: ((event.clientY - top) / height - 0.5) * SIDE,
  };
}

/** Dragging and tapping. Taps use `click`, so the browser tells them from scrolling and zooming. */
export function usePointer(selection: PieceSelection, rings: number): PointerControls {
  const dragPoint = useSignal<Point>({ x: 0, y: 0 });
  const [dragging, setDragging] = useState(false);
  const [over, setOver] = useState<Place>();
  const press = useRef<Press | undefined>(undefined);
  const drop = useRef<Point | undefined>(undefined);
  const clickEndsDrag = useRef(false);

  const destinations = movesFrom(selection, selection.held).map(({ to }) => to);
  const likely = [...destinations, ...selection.pieces];

  function endPress(): void {
    press.current = undefined;
    setDragging(false);
    setOver(undefined);
  }

  function cancel(): void {
    if (press.current?.dragging) selection.deselect();
    endPress();
  }

  // A pointer gives the board no focus, so Escape during a drag arrives at the window.
  useLayoutEffect(() => {
    if (!dragging) return undefined;
    const onKeyDown = ({ key }: KeyboardEvent) => key === 'Escape' && cancel();
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [dragging]);

  function onPointerDown(event: TargetedPointerEvent<HTMLElement>): void {
    if (!event.isPrimary || event.button !== 0) return cancel();
    clickEndsDrag.current = false;
    const start = pointOf(event);
    const place = hitTest(start, rings, likely);
    const piece = selection.pieces.find((cell) => cell === place);
    const byMouse = event.pointerType === 'mouse';
    press.current = piece && { pointerId: event.pointerId, byMouse, piece, start, dragging: false };
    if (piece) event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
    const point = pointOf(event);
    const pressed = press.current;
    if (pressed?.pointerId === event.pointerId) {
      if (!pressed.dragging && distance(point, pressed.start) > TAP_SLACK) {
        pressed.dragging = true;
        clickEndsDrag.current = true;
        selection.select(pressed.piece);
        setDragging(true);
      }
      if (pressed.dragging) dragPoint.value = point;
    }
    setOver(hitTest(point, rings, likely));
  }

  function onPointerUp(event: TargetedPointerEvent<HTMLElement>): void {
    const pressed = press.current;
    if (pressed?.pointerId !== event.pointerId) return;
    endPress();
    // The piece is no longer held if the position changed under it.
    if (!pressed.dragging || selection.held !== pressed.piece) return;
    const point = pointOf(event);
    const place = hitTest(point, rings, [...destinations, pressed.piece]);
    if (!place) selection.deselect();
    else if (place !== pressed.piece && selection.moveTo(place)) drop.current = point;
  }

  function onClick(event: TargetedMouseEvent<HTMLElement>): void {
    if (clickEndsDrag.current) return;
    const place = hitTest(pointOf(event), rings, likely);
    if (place) selection.tap(place);
    else selection.deselect();
  }

  return {
    drag: selection.held && dragging ? dragPoint : undefined,
    over: likely.find((place) => place === over),
    takeDrop() {
      const point = drop.current;
      drop.current = undefined;
      return point;
    },
    handlers: {
      onPointerDown,
      onPointerMove,
      onPointerUp,
      onClick,
      onPointerCancel: cancel,
      // A finger that rests on a piece raises this event too, and is about to drag.
      onContextMenu(event) {
        if (press.current?.byMouse === false) return event.preventDefault();
        cancel();
        if (!selection.pending) return;
        event.preventDefault();
        selection.deselect();
      },
      onPointerLeave: () => setOver(undefined),
      // A finger on a piece drags it; anywhere else it may scroll the page.
      onTouchMove: (event) => press.current && event.preventDefault(),
      // A click must not focus the board, or the arrow keys would stop stepping through the moves.
      onMouseDown: (event) => event.preventDefault(),
    },
  };
}
