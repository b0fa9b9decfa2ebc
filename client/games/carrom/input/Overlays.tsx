// The text and buttons that lie over the board.

import type { VNode } from 'preact';
import './overlays.css';

/**
 * What the keys do, and the place or aim that they have set. Visible while the board has keyboard
 * focus.
 */
export function KeyboardHelp({ state, legend }: { state: string; legend: string }): VNode {
  return (
    <p class="carrom-keys">
      <strong aria-live="polite" aria-atomic="true">
        {state}
      </strong>
      <span aria-live="polite">{legend}</span>
    </p>
  );
}

interface MoveButtonProps {
  board: HTMLElement;
  place: 'near' | 'far';
  children: string;
  onPress: () => void;
}

/**
 * A button that makes the move. It vanishes once pressed, so it first hands the focus to the board.
 */
export function MoveButton({ board, place, children, onPress }: MoveButtonProps): VNode {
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
