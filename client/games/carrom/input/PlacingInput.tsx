import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { nearestPlacing } from '../../../../games/carrom/spots';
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
import { Disc } from '../drawing/Disc';
import { type Pointer, useInput } from './listeners';
import { Layer } from '../drawing/Layer';
import { Action, Keys } from './Overlays';
import { text } from '../text/labels';

const STEP = { coarse: 10, fine: 1 };

interface PlacingProps {
  board: HTMLElement;
  /** As they lie on the screen, like `hint` and the chosen spot. */
  pieces: Piece[];
  kind: Colour;
  hint?: Point;
  onPlace: (spot: Point) => void;
}

/** The first free spot that steps reach, across the centre circle or any piece in the way. */
function stepped(pieces: Piece[], from: Point, way: Point, step: number): Point {
  for (let far = step; far < 2 * OUTER_CIRCLE_RADIUS; far += step) {
    const spot = nearestPlacing(pieces, { x: from.x + way.x * far, y: from.y + way.y * far });
    const onward = spot && (spot.x - from.x) * way.x + (spot.y - from.y) * way.y > 0;
    if (onward && distance(from, spot) >= step / 2) return spot;
  }
  return from;
}

/** A returning coin in the hand. A finger hides it, so it is put down by a button, not by lifting. */
export function Placing({ board, pieces, kind, hint, onPlace }: PlacingProps): VNode {
  const nearest = (wish: Point): Point => nearestPlacing(pieces, wish) ?? wish;
  const [spot, setSpot] = useState(() => nearest(CENTRE));
  const follow = ({ onTable }: Pointer): void => setSpot(nearest(onTable));
  const step = (x: number, y: number) => (fine: boolean) =>
    setSpot(stepped(pieces, spot, { x, y }, fine ? STEP.fine : STEP.coarse));
  const place = (): void => onPlace(spot);

  useInput(board, {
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

  const words = text();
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
      <p class="carrom-note carrom-request">{words.place}</p>
      <Action board={board} place="near" onPress={place}>
        {words.placeHere}
      </Action>
      <Keys
        state={words.coinAt(words.across(Math.round(spot.x)), words.along(Math.round(spot.y)))}
        legend={words.placingKeys}
      />
    </>
  );
}
