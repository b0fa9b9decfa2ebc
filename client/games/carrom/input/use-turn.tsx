// A player's turn has two parts that share one state: what lies on the table, and the controls
// under it.

import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { colourOf } from '../../../../games/carrom/board';
import { CENTRE, type Point } from '../../../../games/carrom/geometry';
import { type Edge, fromView, toView } from '../../../../games/carrom/seats';
import { nearestPlacing } from '../../../../games/carrom/spots';
import type { CarromState } from '../../../../games/carrom/state';
import type { Stroke } from '../../../../games/carrom/striker';
import { useTimeout } from '../../../ui/timers';
import type { BoardProps } from '../../contract';
import { intentOfPose, intentOfSpot } from './intent';
import {
  aimOf,
  guideOf,
  poseOf,
  type ShooterView,
  snapStriker,
  type StrikerPose,
  strokeOf,
} from '../shooter-view';
import { noteModeUsed } from './mode';
import { PlacingControls, PlacingInput } from './PlacingInput';
import { StrokeControls } from './StrokeControls';
import { StrokeInput } from './StrokeInput';
import type { StrikerControls, StrikerState } from './striker-state';

/** Longer than the gap in a double tap. */
const DOUBLE_TAP_MS = 600;

interface Turn extends Pick<BoardProps<CarromState>, 'playout' | 'hint' | 'onMove' | 'onIntent'> {
  G: CarromState;
  board: HTMLElement | null;
  bottom: Edge;
  shooterView: ShooterView;
  kept?: Stroke;
  takesInput: boolean;
}

interface TurnParts {
  onTable?: VNode;
  controls?: VNode;
}

/** State that starts afresh whenever `key` changes. */
function useStateFor<State>(key: string, initial: () => State): [State, (state: State) => void] {
  const fresh = useMemo(() => ({ state: initial() }), [key]);
  const [changed, setChanged] = useState<{ from: object; state: State }>();
  const { state } = changed?.from === fresh ? changed : fresh;
  return [state, (next) => setChanged({ from: fresh, state: next })];
}

function isSetFor({ x, aim }: StrikerPose, stroke: Stroke): boolean {
  const { bearing, power } = aimOf(stroke);
  return x === stroke.x && aim?.bearing === bearing && aim.power === power;
}

function useStroke(turn: Turn, key: string): TurnParts {
  const { G, board, shooterView, kept, onMove, onIntent } = turn;
  const [striker, setStriker] = useStateFor<StrikerState>(key + JSON.stringify(kept), () =>
    kept ? poseOf(kept) : { x: snapStriker(shooterView, 0) },
  );
  const hint = turn.hint?.name === 'strike' ? (turn.hint.args[0] as Stroke) : undefined;
  const hinted = useMemo(() => hint && poseOf(hint), [hint]);
  useLayoutEffect(() => hinted && setStriker(hinted), [hinted, key]);
  if (!board) return {};

  const strike = (stroke: Stroke): void => onMove({ name: 'strike', args: [stroke] });
  const controls: StrikerControls = {
    shooterView,
    striker,
    onChange(next) {
      setStriker(next);
      onIntent?.(intentOfPose(next));
    },
    onStrike(x, aim) {
      noteModeUsed();
      // A stroke that was not adjusted is played as it came, without rounding.
      const unchanged = [hint, kept].find((stroke) => stroke && isSetFor({ x, aim }, stroke));
      strike(unchanged ?? strokeOf(x, aim));
    },
  };
  return {
    onTable: (
      <StrokeInput
        key={key}
        board={board}
        controls={controls}
        guided={G.guide}
        hint={hint && { guide: guideOf(shooterView, hint), followed: isSetFor(striker, hint) }}
      />
    ),
    controls: (
      <StrokeControls
        key={key + turn.takesInput}
        board={board}
        controls={controls}
        colour={colourOf(G, G.shooter)}
        hasKept={kept !== undefined}
        onHint={hint && (() => strike(hint))}
      />
    ),
  };
}

function usePlacing(turn: Turn, key: string): TurnParts {
  const { G, board, bottom, shooterView, onMove, onIntent } = turn;
  const { pieces } = shooterView;
  const [spot, setSpot] = useStateFor(key, () =>
    G.placings.length > 0 ? (nearestPlacing(pieces, CENTRE) ?? CENTRE) : CENTRE,
  );
  const hint = turn.hint?.name === 'place' ? toView(bottom, turn.hint.args[0] as Point) : undefined;
  useLayoutEffect(() => hint && setSpot(hint), [hint?.x, hint?.y, key]);

  // The next coin's button appears under the finger that placed the last one.
  const [justPlaced, setJustPlaced] = useState(false);
  useTimeout(justPlaced, DOUBLE_TAP_MS, () => setJustPlaced(false));
  if (!board || G.placings.length === 0) return {};

  function move(to: Point): void {
    setSpot(to);
    onIntent?.(intentOfSpot(fromView(bottom, to)));
  }
  function place(): void {
    if (justPlaced) return;
    setJustPlaced(true);
    onMove({ name: 'place', args: [fromView(bottom, spot)] });
  }
  const { kind } = G.placings[0];
  return {
    onTable: (
      <PlacingInput key={key} {...{ board, pieces, kind, spot }} onMove={move} onPlace={place} />
    ),
    controls: <PlacingControls board={board} waits={justPlaced} onPlace={place} />,
  };
}

/** The input for a stroke or a placing. Out of turn, a stroke's controls stay, to keep their room. */
export function useTurn(turn: Turn): TurnParts {
  const { G, bottom, playout, takesInput } = turn;
  // A stroke or a new position resets the aim. A reconnection that repeats the position does not.
  const key = useMemo(
    () => JSON.stringify([G.pieces, G.shooter, bottom, Boolean(playout)]),
    [G, bottom, playout],
  );
  const [stroke, placing] = [useStroke(turn, key), usePlacing(turn, key)];
  if (!takesInput) return { controls: stroke.controls };
  return G.placings.length > 0 ? placing : stroke;
}
