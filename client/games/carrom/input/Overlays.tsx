// The words and buttons that lie on the board.

import type { VNode } from 'preact';
import './overlays.css';

/** What the keys do, and where they have got to. It shows while the keyboard has the board. */
export function Keys({ state, legend }: { state: string; legend: string }): VNode {
  return (
    <p class="carrom-keys">
      <strong aria-live="polite" aria-atomic="true">
        {state}
      </strong>
      <span aria-live="polite">{legend}</span>
    </p>
  );
}

interface ActionProps {
  board: HTMLElement;
  place: 'near' | 'far';
  children: string;
  onPress: () => void;
}

/** A button that makes the move. It goes with the turn, so it leaves its focus to the board. */
export function Action({ board, place, children, onPress }: ActionProps): VNode {
  function press(): void {
    board.focus({ preventScroll: true });
    onPress();
  }
  return (
    <button
      type="button"
      class="button small primary carrom-action"
      data-place={place}
      onClick={press}
    >
      {children}
    </button>
  );
}
