// Turns the browser's pointer and key events into the drags and key actions of a `BoardInput`.

import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Point } from '../../../../games/carrom/geometry';
import { HALF_BOARD } from '../drawing/Surface';
import type { TimedPoint } from './pull';

export interface PointerSample {
  inWindow: TimedPoint;
  /** In millimetres from the board's centre, with y up the screen. */
  onBoard: Point;
  boardWidth: number;
  mmPerPx: number;
  isFinger: boolean;
}

/** One pointer, from its press to exactly one of `release` and `cancel`. */
export interface Drag {
  move(pointer: PointerSample): void;
  release(pointer: PointerSample): void;
  cancel(): void;
}

export interface BoardInput {
  press(pointer: PointerSample): Drag;
  /** What each key does, by its `KeyboardEvent.key`. Shift asks for a fine step. */
  keys: Record<string, ((fine: boolean) => void) | undefined>;
}

function pointerOf(event: PointerEvent, board: HTMLElement): PointerSample {
  const { left, top, width, height } = board.getBoundingClientRect();
  return {
    inWindow: { x: event.clientX, y: event.clientY, time: event.timeStamp },
    onBoard: {
      x: ((2 * (event.clientX - left)) / width - 1) * HALF_BOARD,
      y: (1 - (2 * (event.clientY - top)) / height) * HALF_BOARD,
    },
    boardWidth: width,
    mmPerPx: (2 * HALF_BOARD) / width,
    isFinger: event.pointerType !== 'mouse',
  };
}

function listen(board: HTMLElement, input: () => BoardInput): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let held: { pointerId: number; drag: Drag } | undefined;

  function cancel(): void {
    held?.drag.cancel();
    held = undefined;
  }

  function onPress(event: PointerEvent): void {
    if (held) return cancel();
    const target = event.target as Element;
    if (!event.isPrimary || event.button !== 0) return;
    if (!board.contains(target) || target.closest('button')) return;
    // The press will focus the board again, now without the keyboard's focus ring and help.
    board.blur();
    // Capture follows the pointer out of the board, and out of the window.
    board.setPointerCapture(event.pointerId);
    held = { pointerId: event.pointerId, drag: input().press(pointerOf(event, board)) };
  }

  function onMove(event: PointerEvent): void {
    if (event.pointerId !== held?.pointerId) return;
    // A second mouse button arrives as a move, not as a press.
    if (event.buttons > 1) cancel();
    else held.drag.move(pointerOf(event, board));
  }

  function onRelease(event: PointerEvent): void {
    if (event.pointerId !== held?.pointerId) return;
    const { drag } = held;
    held = undefined;
    drag.release(pointerOf(event, board));
  }

  function onKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const whileHeld = event.key === 'Escape' ? cancel : undefined;
    const action = held ? whileHeld : event.target === board && input().keys[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down may repeat a step, but must not play a move.
    if (!event.repeat || event.key.startsWith('Arrow')) action(event.shiftKey);
  }

  // On the window, since a second finger may land anywhere and the focus may be elsewhere.
  addEventListener('pointerdown', onPress, { signal });
  addEventListener('keydown', onKey, { signal, capture: true });
  addEventListener('blur', cancel, { signal });
  board.addEventListener('pointermove', onMove, { signal });
  board.addEventListener('pointerup', onRelease, { signal });
  board.addEventListener('pointercancel', cancel, { signal });
  // A long press is careful aim, not a request for a menu.
  board.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  return () => listening.abort();
}

/** Takes the board's pointer and keys for as long as the calling component is mounted. */
export function useBoardInput(board: HTMLElement, input: BoardInput): void {
  const latest = useRef(input);
  latest.current = input;
  useLayoutEffect(() => listen(board, () => latest.current), [board]);
}
