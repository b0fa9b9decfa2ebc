// Carrom's board. It shows the pieces at rest or a stroke as it plays out, and on the viewer's turn
// adds the input for a stroke or a placing, on the table and in a strip of controls beside it.

import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Carrom } from '../../../games/carrom/game';
import type { StrokeTrace } from '../../../games/carrom/physics/trace';
import { edgeOf, seenFrom, toView } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import type { Stroke } from '../../../games/carrom/striker';
import type { BoardProps } from '../contract';
import './board.css';
import { Celebration } from './drawing/Celebration';
import { Trails } from './drawing/Guides';
import { Layer, Pieces } from './drawing/Layer';
import { Players } from './drawing/Players';
import { Pockets } from './drawing/Pockets';
import { Surface } from './drawing/Surface';
import { WaitingCoin, WaitingStriker } from './drawing/Waiting';
import './input/controls.css';
import { text } from './input/text';
import { useTurn } from './input/use-turn';
import { poseOfIntent, spotOfIntent } from './input/intent';
import { shooterViewOf } from './shooter-view';
import { StrokePlayout } from './StrokePlayout';
import { labels } from './text/labels';

// Created once, since Preact does not redraw an element that is the same object as last time.
const SURFACE = (
  <Layer underPieces>
    <Surface />
    <Pockets />
  </Layer>
);

function legendFor({ placings }: CarromState): string {
  return placings.length > 0 ? labels().placingKeys : labels().slidingKeys;
}

interface CarromBoardProps extends BoardProps<CarromState> {
  /** A legal stroke for which the striker starts set. By default it is in the middle, unaimed. */
  kept?: Stroke;
  /** A stroke whose paths are drawn under the pieces at rest. */
  trails?: StrokeTrace;
  /** Lies over the table, in a square box that `Layer` fills. */
  children?: ComponentChildren;
}

export function Board(props: CarromBoardProps): VNode {
  const { position, playout, viewpoint, active, intent, nameOf, trails } = props;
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
      pockets={G.pockets}
      startsAt={playout.startsAt}
      speed={playout.speed}
      after={seenFrom(bottom, next.pieces)}
      racked={next.last.racked !== null}
      seconds={(Carrom.table?.playoutMs?.(next) ?? 0) / 1000}
    />
  );
  const takesInput = active && !playout && board !== null;
  const turn = useTurn({ ...props, G, board, bottom, shooterView, takesInput });

  const placing = G.placings.at(0);
  const waiting = placing ? (
    intent && <WaitingCoin kind={placing.kind} spot={toView(bottom, spotOfIntent(intent))} />
  ) : (
    <WaitingStriker
      key={shooterView.edge}
      shooterView={shooterView}
      pose={poseOfIntent(shooterView, intent ?? [])}
      handled={intent !== undefined}
    />
  );

  return (
    <div class="carrom-board">
      <div class="board-area">
        {/* This element keeps the focus between turns, so that a player at the keyboard need not find it again. */}
        <div
          ref={setBoard}
          class="carrom"
          role="application"
          aria-label={labels().board}
          aria-description={takesInput ? legendFor(G) : undefined}
          tabIndex={0}
          data-active={takesInput}
        >
          {SURFACE}
          {nameOf && <Players G={G} viewer={Number(viewpoint)} nameOf={nameOf} />}
          {trails && !moving && (
            <Layer underPieces>
              <Trails trace={trails} bottom={bottom} />
            </Layer>
          )}
          {moving || (
            <Layer>
              <Pieces sprites={shooterView.pieces} />
              {!takesInput && ctx.gameover === undefined && waiting}
            </Layer>
          )}
          {turn.onTable}
          {nameOf && (
            <Celebration
              position={position}
              steps={props.steps}
              mySeats={props.mySeats}
              nameOf={nameOf}
            />
          )}
          {props.children}
        </div>
      </div>
      <div
        class="board-controls carrom-controls"
        role="group"
        aria-label={text().controls}
        inert={!takesInput}
      >
        {turn.controls}
      </div>
    </div>
  );
}
