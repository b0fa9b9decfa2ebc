// Carrom's board. It shows the pieces at rest or a stroke as it plays out, and on the viewer's turn
// adds the input for a stroke or a placing.

import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { colourOf } from '../../../games/carrom/board';
import { Carrom } from '../../../games/carrom/game';
import type { Point } from '../../../games/carrom/geometry';
import type { StrokeTrace } from '../../../games/carrom/physics/trace';
import { type Edge, edgeOf, fromView, seenFrom, toView } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import type { Stroke } from '../../../games/carrom/striker';
import type { BoardProps } from '../contract';
import './board.css';
import { Layer, Pieces } from './drawing/Layer';
import { Striker } from './drawing/Striker';
import { Surface } from './drawing/Surface';
import { PlacingInput } from './input/PlacingInput';
import { StrokeInput } from './input/StrokeInput';
import { type ShooterView, shooterViewOf, snapStriker, type StrikerPose } from './shooter-view';
import { StrokePlayout } from './StrokePlayout';
import { labels } from './text/labels';

// Created once, since Preact does not redraw an element that is the same object as last time.
const SURFACE = (
  <Layer underPieces>
    <Surface />
  </Layer>
);

interface MoveInputProps extends Pick<BoardProps<CarromState>, 'hint' | 'onMove'> {
  G: CarromState;
  board: HTMLElement;
  bottom: Edge;
  shooterView: ShooterView;
}

function MoveInput({ G, board, bottom, shooterView, hint, onMove }: MoveInputProps): VNode {
  if (G.placings.length > 0) {
    return (
      <PlacingInput
        board={board}
        pieces={shooterView.pieces}
        kind={G.placings[0].kind}
        hint={hint?.name === 'place' ? toView(bottom, hint.args[0] as Point) : undefined}
        onPlace={(spot) => onMove({ name: 'place', args: [fromView(bottom, spot)] })}
      />
    );
  }
  return (
    <StrokeInput
      board={board}
      shooterView={shooterView}
      colour={colourOf(G, G.shooter)}
      guided={G.guide}
      hint={hint?.name === 'strike' ? (hint.args[0] as Stroke) : undefined}
      onStrike={(stroke) => onMove({ name: 'strike', args: [stroke] })}
    />
  );
}

function legendFor({ placings }: CarromState): string {
  return placings.length > 0 ? labels().placingKeys : labels().slidingKeys;
}

export interface CarromBoardProps extends BoardProps<CarromState> {
  /** Where the striker starts each turn, and its aim. By default it is in the middle, unaimed. */
  pose?: StrikerPose;
  /** A stroke whose paths are drawn under the pieces at rest. */
  trails?: StrokeTrace;
  /** Lies over the table, in a square box that `Layer` fills. */
  children?: ComponentChildren;
}

export function Board(props: CarromBoardProps): VNode {
  const { position, playout, viewpoint, active, hint, onMove } = props;
  const { G, ctx } = position;
  const [board, setBoard] = useState<HTMLElement | null>(null);
  const bottom = edgeOf(Number(viewpoint), G.numPlayers);
  const shooterView = useMemo(() => shooterViewOf(G, bottom), [G, bottom]);

  const next = playout?.to.move ? playout.to.G : undefined;
  const moving = playout && next?.last?.move === 'strike' && (
    <StrokePlayout
      key={playout.startsAt}
      shooterView={shooterView}
      stroke={next.last.stroke}
      startsAt={playout.startsAt}
      after={seenFrom(bottom, next.pieces)}
      racked={next.last.racked !== null}
      seconds={(Carrom.table?.playoutMs?.(next) ?? 0) / 1000}
    />
  );
  const takesInput = active && !playout && board;
  const awaitsStroke = ctx.gameover === undefined && G.placings.length === 0;

  return (
    // This element keeps the focus between turns, so that a player at the keyboard need not find it
    // again.
    <div
      ref={setBoard}
      class="carrom"
      role="application"
      aria-label={labels().board}
      aria-description={takesInput ? legendFor(G) : undefined}
      tabIndex={0}
      data-active={Boolean(takesInput)}
    >
      {SURFACE}
      {moving || (
        <Layer>
          <Pieces sprites={shooterView.pieces} />
          {!takesInput && awaitsStroke && (
            <g opacity=".55">
              <Striker shooterView={shooterView} x={snapStriker(shooterView, 0)} />
            </g>
          )}
        </Layer>
      )}
      {takesInput && (
        // The key resets the aim when the position changes, but not when a resync repeats it.
        <MoveInput
          key={JSON.stringify([G.pieces, G.shooter, bottom])}
          {...{ G, board, bottom, shooterView, hint, onMove }}
        />
      )}
      {props.children}
    </div>
  );
}
