import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import {
  CENTRE,
  CENTRE_CIRCLE_RADIUS,
  COIN_RADIUS,
  type Colour,
  distance,
  OUTER_CIRCLE_RADIUS,
  type Piece,
  type Point,
} from '../../../../games/carrom/geometry';
import { nearestPlacing } from '../../../../games/carrom/spots';
import { Disc } from '../drawing/Disc';
import { Layer } from '../drawing/Layer';
import { labels } from '../text/labels';
import { type PointerSample, useBoardInput } from './listeners';
import { KeyboardHelp, MoveButton } from './Overlays';

const STEP = { coarse: 10, fine: 1 };

interface PlacingInputProps {
  board: HTMLElement;
  /** Turned to the viewer's side of the board, as are `hint` and the chosen spot. */
  pieces: Piece[];
  kind: Colour;
  hint?: Point;
  onPlace: (spot: Point) => void;
}

/**
 * Moves the coin by `step`, or by as many steps as it takes to pass the centre circle or a piece.
 */
function stepCoin(pieces: Piece[], from: Point, way: Point, step: number): Point {
  for (let far = step; far < 2 * OUTER_CIRCLE_RADIUS; far += step) {
    const spot = nearestPlacing(pieces, { x: from.x + way.x * far, y: from.y + way.y * far });
    const onward = spot && (spot.x - from.x) * way.x + (spot.y - from.y) * way.y > 0;
    if (onward && distance(from, spot) >= step / 2) return spot;
  }
  return from;
}

/**
 * Lets the player place a returning coin. A finger hides the coin, so a button confirms the spot.
 */
export function PlacingInput({ board, pieces, kind, hint, onPlace }: PlacingInputProps): VNode {
  const nearest = (wanted: Point): Point => nearestPlacing(pieces, wanted) ?? wanted;
  const [spot, setSpot] = useState(() => nearest(CENTRE));
  const follow = ({ onBoard }: PointerSample): void => setSpot(nearest(onBoard));
  const step = (x: number, y: number) => (fine: boolean) =>
    setSpot(stepCoin(pieces, spot, { x, y }, fine ? STEP.fine : STEP.coarse));
  const place = (): void => onPlace(spot);

  useBoardInput(board, {
    press(pointer) {
      follow(pointer);
      return { move: follow, release: () => {}, cancel: () => setSpot(spot) };
    },
    keys: {
      ArrowLeft: step(-1, 0),
      ArrowRight: step(1, 0),
      ArrowUp: step(0, 1),
      ArrowDown: step(0, -1),
      Enter: place,
      ' ': place,
    },
  });
  useLayoutEffect(() => {
    if (hint) setSpot(hint);
  }, [hint?.x, hint?.y]);

  const text = labels();
  return (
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
      <p class="carrom-note carrom-request">{text.place}</p>
      <MoveButton board={board} place="near" onPress={place}>
        {text.placeHere}
      </MoveButton>
      <KeyboardHelp
        state={text.coinAt(text.across(Math.round(spot.x)), text.along(Math.round(spot.y)))}
        legend={text.placingKeys}
      />
    </>
  );
}
