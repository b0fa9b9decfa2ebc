// Turns the browser's pointer and key events into drags and key actions.

import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { HALF_BOARD } from '../drawing/Surface';
import type { Drag, KeyActions, Pointer, PointerSample, TrackSample } from './pointer';

/** What an element does with a press, and with keys while it has the focus. */
interface Input<Sample> {
  press(pointer: Sample): Drag<Sample>;
  keys?: KeyActions;
}

type Sampler<Sample> = (event: PointerEvent, element: HTMLElement) => Sample;

function plainPointerOf(event: PointerEvent): Pointer {
  return {
    inWindow: { x: event.clientX, y: event.clientY, time: event.timeStamp },
    isFinger: event.pointerType !== 'mouse',
  };
}

export function pointerOf(event: PointerEvent, board: HTMLElement): PointerSample {
  const { left, top, width, height } = board.getBoundingClientRect();
  return {
    ...plainPointerOf(event),
    onBoard: {
      x: ((2 * (event.clientX - left)) / width - 1) * HALF_BOARD,
      y: (1 - (2 * (event.clientY - top)) / height) * HALF_BOARD,
    },
    boardWidth: width,
    mmPerPx: (2 * HALF_BOARD) / width,
    window: { width: innerWidth, height: innerHeight },
  };
}

function trackPointerOf(event: PointerEvent, track: HTMLElement): TrackSample {
  const { left, width } = track.getBoundingClientRect();
  return { ...plainPointerOf(event), along: event.clientX - left, trackWidth: width };
}

function listen<Sample>(
  element: HTMLElement,
  sample: Sampler<Sample>,
  input: RefObject<Input<Sample>>,
): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let held: { pointerId: number; drag: Drag<Sample> } | undefined;

  function cancel(): void {
    held?.drag.cancel();
    held = undefined;
  }

  function onPress(event: PointerEvent): void {
    if (held) return cancel();
    const target = event.target as Element;
    if (!event.isPrimary || event.button !== 0) return;
    if (!element.contains(target) || target.closest('button, [data-own-input]')) return;
    // The press will focus the table again, now without the keyboard's focus ring and help.
    element.blur();
    // Capture follows the pointer out of the element, and out of the window.
    element.setPointerCapture(event.pointerId);
    held = { pointerId: event.pointerId, drag: input.current.press(sample(event, element)) };
  }

  function onMove(event: PointerEvent): void {
    if (event.pointerId !== held?.pointerId) return;
    // A second mouse button arrives as a move, not as a press.
    if (event.buttons > 1) cancel();
    else held.drag.move(sample(event, element));
  }

  function onRelease(event: PointerEvent): void {
    if (event.pointerId !== held?.pointerId) return;
    const { drag } = held;
    held = undefined;
    drag.release(sample(event, element));
  }

  function onKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const whileHeld = event.key === 'Escape' ? cancel : undefined;
    const action = held ? whileHeld : event.target === element && input.current.keys?.[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // A key that is held down may repeat a step, but must not play a move.
    if (!event.repeat || event.key.startsWith('Arrow')) action(event.shiftKey);
  }

  // On the window, since a second finger may land anywhere and the focus may be elsewhere.
  addEventListener('pointerdown', onPress, { signal });
  addEventListener('keydown', onKey, { signal, capture: true });
  addEventListener('blur', cancel, { signal });
  element.addEventListener('pointermove', onMove, { signal });
  element.addEventListener('pointerup', onRelease, { signal });
  element.addEventListener('pointercancel', cancel, { signal });
  // A long press is careful aim, not a request for a menu.
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  return () => {
    listening.abort();
    cancel();
  };
}

/** Takes the table's pointer and keys for as long as it is mounted. */
export function BoardInput(props: Input<PointerSample> & { board: HTMLElement | null }): null {
  const { board } = props;
  const latest = useRef(props);
  latest.current = props;
  useLayoutEffect(() => (board ? listen(board, pointerOf, latest) : undefined), [board]);
  return null;
}

/** Takes a slider's pointer while there is a `turnKey`. A new key cancels the drag. Returns a ref. */
export function useTrackInput(
  press: Input<TrackSample>['press'],
  turnKey?: string,
): RefObject<HTMLDivElement | null> {
  const track = useRef<HTMLDivElement>(null);
  const latest = useRef({ press });
  latest.current = { press };
  useLayoutEffect(
    () => (turnKey ? listen(track.current!, trackPointerOf, latest) : undefined),
    [turnKey],
  );
  return track;
}
