import { useLayoutEffect, useState } from 'preact/hooks';
import {
  CENTRE,
  CENTRE_CIRCLE_RADIUS,
  COIN_RADIUS,
  distance,
  OUTER_CIRCLE_RADIUS,
  type Piece,
  type Point,
} from '../../../../games/carrom/geometry';
import { fromView, toView } from '../../../../games/carrom/seats';
import { nearestPlacing } from '../../../../games/carrom/spots';
import { useTimeout } from '../../../ui/timers';
import { Disc } from '../drawing/Disc';
import { Layer } from '../drawing/Layer';
import { intentOfSpot } from './intent';
import { BoardInput } from './listeners';
import type { Drag, PointerSample } from './pointer';
import { text } from './text';
import { KeyboardHelp, MoveButton, type Turn, type TurnParts, useStateFor } from './turn';

const STEP = { coarse: 10, fine: 1 };
/** Longer than the gap in a double tap. */
const DOUBLE_TAP_MS = 600;

/** Moves the coin by `step`, or by as many as it takes to pass the centre circle or a piece. */
function stepCoin(pieces: Piece[], from: Point, way: Point, step: number): Point {
  for (let far = step; far < 2 * OUTER_CIRCLE_RADIUS; far += step) {
    const spot = nearestPlacing(pieces, { x: from.x + way.x * far, y: from.y + way.y * far });
    const onward = spot && (spot.x - from.x) * way.x + (spot.y - from.y) * way.y > 0;
    if (onward && distance(from, spot) >= step / 2) return spot;
  }
  return from;
}

/** The input for placing a returning coin, if one is due. A finger hides it, so a button confirms. */
export function usePlacing(turn: Turn): TurnParts | undefined {
  const { G, board, bottom, shooterView, key, takesInput, onMove, onIntent, onCancel } = turn;
  const { pieces } = shooterView;
  const [spot, setSpot] = useStateFor(key, () =>
    G.placings.length > 0 ? (nearestPlacing(pieces, CENTRE) ?? CENTRE) : CENTRE,
  );
  const hint = turn.hint?.name === 'place' ? toView(bottom, turn.hint.args[0] as Point) : undefined;
  useLayoutEffect(() => hint && setSpot(hint), [hint?.x, hint?.y, key]);

  // The next coin's button appears under the finger that placed the last one.
  const [justPlaced, setJustPlaced] = useState(false);
  useTimeout(justPlaced, DOUBLE_TAP_MS, () => setJustPlaced(false));
  if (!takesInput || G.placings.length === 0) return undefined;

  function move(to: Point): void {
    onCancel?.();
    setSpot(to);
    onIntent?.(intentOfSpot(fromView(bottom, to)));
  }
  function place(): void {
    if (justPlaced) return;
    setJustPlaced(true);
    onMove({ name: 'place', args: [fromView(bottom, spot)] });
  }
  const follow = ({ onBoard }: PointerSample): void =>
    move(nearestPlacing(pieces, onBoard) ?? spot);
  function press(pointer: PointerSample): Drag {
    follow(pointer);
    return { move: follow, release: () => {}, cancel: () => move(spot) };
  }
  const step = (x: number, y: number) => (fine: boolean) =>
    move(stepCoin(pieces, spot, { x, y }, fine ? STEP.fine : STEP.coarse));
  const keys = {
    ArrowLeft: step(-1, 0),
    ArrowRight: step(1, 0),
    ArrowUp: step(0, 1),
    ArrowDown: step(0, -1),
    Enter: place,
    ' ': place,
  };

  const words = text();
  const [{ kind }] = G.placings;
  return {
    input: <BoardInput key={key} board={board} press={press} keys={keys} />,
    onTable: (
      <>
        <Layer underPieces>
          <circle
            class="carrom-ring"
            r={(OUTER_CIRCLE_RADIUS + CENTRE_CIRCLE_RADIUS) / 2}
            stroke-width={OUTER_CIRCLE_RADIUS - CENTRE_CIRCLE_RADIUS}
          />
        </Layer>
        <Layer>
          <g class="carrom-held">
            <circle cx={spot.x} cy={-spot.y} r={COIN_RADIUS + 7} />
            <Disc kind={kind} {...spot} />
          </g>
        </Layer>
      </>
    ),
    help: (
      <KeyboardHelp
        state={words.coinAt(words.across(Math.round(spot.x)), words.along(Math.round(spot.y)))}
        legend={words.placingKeys}
      />
    ),
    controls: (
      <>
        <p class="carrom-prompt">
          <strong>{words.place}</strong>
        </p>
        <MoveButton board={board} disabled={justPlaced} onPress={place}>
          {words.placeHere}
        </MoveButton>
      </>
    ),
  };
}
