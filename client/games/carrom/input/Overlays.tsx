// The help and the buttons that strokes and placings share.

import type { ComponentChildren, VNode } from 'preact';
import './overlays.css';

/** What the keys do, and what they have set. Visible while the board has the keyboard's focus. */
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
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
  onPress: () => void;
}

/** A button that makes the move. It vanishes once pressed, so it hands the focus to the board. */
export function MoveButton(props: MoveButtonProps): VNode {
  const { board, disabled, children, onPress } = props;
  function press(): void {
    board.focus({ preventScroll: true });
    onPress();
  }
  return (
    <button
      type="button"
      class={`button primary ${props.class ?? ''}`}
      aria-disabled={disabled}
      onClick={press}
    >
      {children}
    </button>
  );
}
