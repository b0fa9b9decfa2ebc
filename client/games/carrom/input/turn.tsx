// What strokes and placings share. A player's turn has two parts with one state: what lies on the
// table, and the controls under it.

import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Edge } from '../../../../games/carrom/seats';
import type { CarromState } from '../../../../games/carrom/state';
import type { Stroke } from '../../../../games/carrom/striker';
import type { BoardProps } from '../../contract';
import type { ShooterView } from '../shooter-view';

export interface Turn extends Pick<
  BoardProps<CarromState>,
  'hint' | 'onMove' | 'onIntent' | 'onCancel'
> {
  G: CarromState;
  board: HTMLElement | null;
  bottom: Edge;
  shooterView: ShooterView;
  kept?: Stroke;
  takesInput: boolean;
  /** Changes whenever the input must start afresh. */
  key: string;
}

export interface TurnParts {
  /** A `BoardInput`. */
  input?: VNode;
  onTable?: VNode;
  controls?: VNode;
  /** A `KeyboardHelp`. It lies among the controls, where it hides no piece. */
  help?: VNode;
}

/** State that starts afresh whenever `key` changes. */
export function useStateFor<State>(
  key: string,
  initial: () => State,
): [State, (state: State) => void] {
  const fresh = useMemo(() => ({ state: initial() }), [key]);
  const [changed, setChanged] = useState<{ from: object; state: State }>();
  const { state } = changed?.from === fresh ? changed : fresh;
  return [state, (next) => setChanged({ from: fresh, state: next })];
}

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
  board: HTMLElement | null;
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
  onPress: () => void;
}

/** A button that makes the move. It vanishes once pressed, so it hands the focus to the board. */
export function MoveButton(props: MoveButtonProps): VNode {
  const { board, disabled, children, onPress } = props;
  function press(): void {
    board?.focus({ preventScroll: true });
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
