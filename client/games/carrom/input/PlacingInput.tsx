import type { VNode } from 'preact';
import {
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
import { useBoardInput } from './listeners';
import { KeyboardHelp, MoveButton } from './Overlays';
import type { PointerSample } from './pointer';

const STEP = { coarse: 10, fine: 1 };

interface PlacingInputProps {
  board: HTMLElement;
  /** Turned to the viewer's side of the board, as is `spot`. */
  pieces: Piece[];
  kind: Colour;
  spot: Point;
  onMove: (spot: Point) => void;
  onPlace: () => void;
}

/** Moves the coin by `step`, or by as many as it takes to pass the centre circle or a piece. */
function stepCoin(pieces: Piece[], from: Point, way: Point, step: number): Point {
  for (let far = step; far < 2 * OUTER_CIRCLE_RADIUS; far += step) {
    const spot = nearestPlacing(pieces, { x: from.x + way.x * far, y: from.y + way.y * far });
    const onward = spot && (spot.x - from.x) * way.x + (spot.y - from.y) * way.y > 0;
    if (onward && distance(from, spot) >= step / 2) return spot;
  }
  return from;
}

/** The input for placing a returning coin. A finger hides it, so a button confirms the spot. */
export function PlacingInput(props: PlacingInputProps): VNode {
  const { board, pieces, kind, spot, onMove, onPlace } = props;
  const follow = ({ onBoard }: PointerSample): void =>
    onMove(nearestPlacing(pieces, onBoard) ?? spot);
  const step = (x: number, y: number) => (fine: boolean) =>
    onMove(stepCoin(pieces, spot, { x, y }, fine ? STEP.fine : STEP.coarse));

  useBoardInput(board, {
    press(pointer) {
      follow(pointer);
      return { move: follow, release: () => {}, cancel: () => onMove(spot) };
    },
    keys: {
      ArrowLeft: step(-1, 0),
      ArrowRight: step(1, 0),
      ArrowUp: step(0, 1),
      ArrowDown: step(0, -1),
      Enter: onPlace,
      ' ': onPlace,
    },
  });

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
      <KeyboardHelp
        state={text.coinAt(text.across(Math.round(spot.x)), text.along(Math.round(spot.y)))}
        legend={text.placingKeys}
      />
    </>
  );
}

interface PlacingControlsProps extends Pick<PlacingInputProps, 'board' | 'onPlace'> {
  /** Whether it is too soon after the last coin to place this one. */
  waits: boolean;
}

export function PlacingControls({ board, waits, onPlace }: PlacingControlsProps): VNode {
  return (
    <>
      <p class="carrom-prompt">
        <strong>{labels().place}</strong>
      </p>
      <MoveButton board={board} disabled={waits} onPress={onPlace}>
        {labels().placeHere}
      </MoveButton>
    </>
  );
}
