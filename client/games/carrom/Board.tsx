import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { colourOf } from '../../../games/carrom/board';
import { Carrom } from '../../../games/carrom/game';
import { type Edge, edgeOf, seenFrom, toTable, toView } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import type { Stroke } from '../../../games/carrom/striker';
import type { Point } from '../../../games/carrom/geometry';
import type { BoardProps } from '../contract';
import './board.css';
import { Layer, Pieces } from './drawing/Layer';
import { Placing } from './input/PlacingInput';
import { Playing } from './StrokePlayout';
import { Shooting } from './input/StrokeInput';
import { snapped, type Stance, stanceOf } from './shooter-view';
import { Striker } from './drawing/Striker';
import { text } from './text/labels';
import { Wood } from './drawing/Surface';

// Preact skips an element that it has drawn before.
const WOOD = (
  <Layer underPieces>
    <Wood />
  </Layer>
);

interface TurnProps extends Pick<BoardProps<CarromState>, 'hint' | 'onMove'> {
  G: CarromState;
  board: HTMLElement;
  bottom: Edge;
  stance: Stance;
}

function Turn({ G, board, bottom, stance, hint, onMove }: TurnProps): VNode {
  if (G.placings.length > 0) {
    return (
      <Placing
        board={board}
        pieces={stance.pieces}
        kind={G.placings[0].kind}
        hint={hint?.name === 'place' ? toView(bottom, hint.args[0] as Point) : undefined}
        onPlace={(spot) => onMove({ name: 'place', args: [toTable(bottom, spot)] })}
      />
    );
  }
  return (
    <Shooting
      board={board}
      stance={stance}
      colour={colourOf(G, G.shooter)}
      guided={G.guide}
      hint={hint?.name === 'strike' ? (hint.args[0] as Stroke) : undefined}
      onStrike={(stroke) => onMove({ name: 'strike', args: [stroke] })}
    />
  );
}

function legendFor({ placings }: CarromState): string {
  return placings.length > 0 ? text().placingKeys : text().slidingKeys;
}

export function Board(props: BoardProps<CarromState>): VNode {
  const { position, playout, viewpoint, active, hint, onMove } = props;
  const { G, ctx } = position;
  const [board, setBoard] = useState<HTMLElement | null>(null);
  const bottom = edgeOf(Number(viewpoint), G.numPlayers);
  const stance = useMemo(() => stanceOf(G, bottom), [G, bottom]);

  const next = playout?.to.move ? playout.to.G : undefined;
  const moving = playout && next?.last?.move === 'strike' && (
    <Playing
      key={playout.startsAt}
      stance={stance}
      stroke={next.last.stroke}
      startsAt={playout.startsAt}
      after={seenFrom(bottom, next.pieces)}
      racked={next.last.racked !== null}
      seconds={(Carrom.table?.playoutMs?.(next) ?? 0) / 1000}
    />
  );
  const inHand = active && !playout && board;
  const awaitsStroke = ctx.gameover === undefined && G.placings.length === 0;

  return (
    // It keeps the focus from turn to turn, so that a player at the keyboard need not find it again.
    <div
      ref={setBoard}
      class="carrom"
      role="application"
      aria-label={text().table}
      aria-description={inHand ? legendFor(G) : undefined}
      tabIndex={0}
      data-active={Boolean(inHand)}
    >
      {WOOD}
      {moving || (
        <Layer>
          <Pieces sprites={stance.pieces} />
          {!inHand && awaitsStroke && (
            <g opacity=".55">
              <Striker stance={stance} x={snapped(stance, 0)} />
            </g>
          )}
        </Layer>
      )}
      {inHand && (
        // A position that jumps takes the hand's aim with it; an equal one from a resync does not.
        <Turn
          key={JSON.stringify([G.pieces, G.shooter, bottom])}
          {...{ G, board, bottom, stance, hint, onMove }}
        />
      )}
    </div>
  );
}
