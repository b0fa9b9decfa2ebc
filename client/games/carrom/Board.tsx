// Carrom's board. It shows the pieces at rest or a stroke as it plays out, and on the viewer's turn
// adds the input for a stroke or a placing, on the table and in a strip of controls beside it.

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Carrom } from '../../../games/carrom/game';
import type { StrokeTrace } from '../../../games/carrom/physics/trace';
import { type Edge, edgeOf, seenFrom } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import type { Stroke } from '../../../games/carrom/striker';
import type { BoardProps, Playout } from '../contract';
import './board.css';
import { Celebration } from './drawing/Celebration';
import { Layer } from './drawing/Layer';
import { Trails } from './drawing/Marks';
import { Players } from './drawing/Players';
import { Pockets } from './drawing/Pockets';
import { Surface } from './drawing/Surface';
import './input/controls.css';
import { text } from './input/text';
import { usePlacing } from './input/use-placing';
import { useStroke } from './input/use-stroke';
import { type MovingStroke, Pieces } from './Pieces';
import { shooterViewOf } from './shooter-view';
import { Waiting } from './Waiting';

// Created once, since Preact does not redraw an element that is the same object as last time.
const SURFACE = (
  <Layer underPieces>
    <Surface />
    <Pockets />
  </Layer>
);

function strokeIn(
  { to, startsAt, speed }: Playout<CarromState>,
  bottom: Edge,
): MovingStroke | undefined {
  const { last, pieces } = to.G;
  if (!to.move || last?.move !== 'strike') return undefined;
  const after = seenFrom(bottom, pieces);
  const seconds = (Carrom.table?.playoutMs?.(to.G) ?? 0) / 1000;
  return { stroke: last.stroke, after, racked: last.racked !== null, seconds, startsAt, speed };
}

interface CarromBoardProps extends BoardProps<CarromState> {
  /** A legal stroke for which the striker starts set. By default it is in the middle, unaimed. */
  kept?: Stroke;
  /** A stroke to play out that is no move of a match, and so has no `playout`. */
  moving?: MovingStroke;
  /** A stroke whose paths are drawn under the pieces at rest. */
  trails?: StrokeTrace;
  /** Lies over the table, in a square box that `Layer` fills. */
  children?: ComponentChildren;
}

/** A value as it was in the last frame. */
function useLagging(value: boolean): boolean {
  const [lagging, setLagging] = useState(value);
  useEffect(() => setLagging(value), [value]);
  return lagging;
}

export function Board(props: CarromBoardProps): VNode {
  const { position, playout, viewpoint, active, intent, nameOf, trails } = props;
  const { G, ctx } = position;
  const [board, setBoard] = useState<HTMLElement | null>(null);
  const bottom = edgeOf(Number(viewpoint), G.numPlayers);
  const shooterView = useMemo(() => shooterViewOf(G, bottom), [G, bottom]);

  const moving = props.moving ?? (playout && strokeIn(playout, bottom));
  // The page around the board has much to do in the frame in which a stroke starts or ends. So the
  // stroke is drawn from the next frame, and the next turn's input comes a frame late too.
  const wasMoving = useLagging(moving !== undefined);
  const isPlayingOut = Boolean(playout ?? moving) || wasMoving;
  const takesInput = active && !isPlayingOut;
  // A stroke or a new position resets the aim. A reconnection that repeats the position does not.
  const key = useMemo(
    () => JSON.stringify([G.pieces, G.shooter, bottom, isPlayingOut]),
    [G, bottom, isPlayingOut],
  );
  const turn = { ...props, G, board, bottom, shooterView, takesInput, key };
  const strokeInput = useStroke(turn);
  const { input, onTable, controls, help } = usePlacing(turn) ?? strokeInput;

  // Aiming renders the board in every frame, and changes neither of these.
  const players = useMemo(
    () => nameOf && <Players G={G} viewer={Number(viewpoint)} nameOf={nameOf} />,
    [G, viewpoint, nameOf],
  );
  const pieces = useMemo(
    () => <Pieces shooterView={shooterView} moving={moving} />,
    [shooterView, moving],
  );

  const isWaiting = !takesInput && !moving && !wasMoving && ctx.gameover === undefined;
  const table = (
    <>
      {trails && !moving && (
        <Layer underPieces>
          <Trails trace={trails} bottom={bottom} />
        </Layer>
      )}
      {pieces}
      {isWaiting && <Waiting G={G} bottom={bottom} shooterView={shooterView} intent={intent} />}
      {onTable}
    </>
  );
  const drawn = useRef({ G, table, controls });
  // A missed stroke starts from another position than the one that is drawn.
  if (wasMoving || !moving || drawn.current.G !== G) drawn.current = { G, table, controls };

  const legend = G.placings.length > 0 ? text().placingKeys : text().slidingKeys;
  return (
    <div class="carrom-board">
      <div class="board-area">
        {/* This element keeps the focus between turns, so that a player at the keyboard need not find it again. */}
        <div
          ref={setBoard}
          class="carrom"
          role="application"
          aria-label={text().board}
          aria-description={takesInput ? legend : undefined}
          tabIndex={0}
          data-active={takesInput && board !== null}
        >
          {input}
          {SURFACE}
          <div class="carrom-touch" />
          {players}
          {drawn.current.table}
          {nameOf && props.mySeats && <Celebration {...props} nameOf={nameOf} />}
          {props.children}
        </div>
      </div>
      <div
        class="board-controls carrom-controls"
        role="group"
        aria-label={text().controls}
        inert={!takesInput}
      >
        {drawn.current.controls}
        {help}
      </div>
    </div>
  );
}
