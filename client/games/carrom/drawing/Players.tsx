// What the frame shows of the players: each side's pocketed coins, and in doubles every name.

import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { coinsDown, colourOf, seatToMove } from '../../../../games/carrom/board';
import { HALF_SURFACE, type PieceKind } from '../../../../games/carrom/geometry';
import { type Edge, edgeOf } from '../../../../games/carrom/seats';
import type { CarromState } from '../../../../games/carrom/state';
import { WithNames } from '../../../ui/WithNames';
import { edgeOnScreen } from '../shooter-view';
import { Disc } from './Disc';
import { Layer } from './Layer';
import './players.css';
import { Facing } from './Marks';
import { FRAME } from './Surface';

const STACK = { x: -322, y: -HALF_SURFACE - FRAME / 2, pitch: 17 };

interface PlayersProps {
  G: CarromState;
  /** The seat at the bottom of the screen. */
  viewer: number;
  nameOf: (seat: PlayerID) => string;
}

/** A side's coins, overlapping in a groove at its player's left. The queen lies on top, once covered. */
function Stack({ G, seat }: { G: CarromState; seat: number }): VNode | null {
  const colour = colourOf(G, seat);
  const kinds = Array<PieceKind>(coinsDown(G, colour)).fill(colour);
  if (G.queen === colour) kinds.push('queen');
  if (kinds.length === 0) return null;
  return (
    <g class="carrom-stack">
      <path d={`M${STACK.x} ${-STACK.y}h${STACK.pitch * (kinds.length - 1)}`} />
      {kinds.map((kind, index) => (
        <Disc key={index} kind={kind} x={STACK.x + STACK.pitch * index} y={STACK.y} scale={0.8} />
      ))}
    </g>
  );
}

export function Players({ G, viewer, nameOf }: PlayersProps): VNode {
  const { numPlayers } = G;
  const seats = Array.from({ length: numPlayers }, (_, step) => (viewer + step) % numPlayers);
  const edgeFor = (seat: number): Edge => edgeOnScreen(G, seat, edgeOf(viewer, numPlayers));
  return (
    <>
      <Layer>
        {seats.slice(0, 2).map((seat) => (
          <Facing key={seat} edge={edgeFor(seat)}>
            <Stack G={G} seat={seat} />
          </Facing>
        ))}
      </Layer>
      {numPlayers > 2 &&
        seats.map((seat) => (
          <span
            key={seat}
            class="carrom-name truncate"
            data-edge={edgeFor(seat)}
            data-to-play={seat === seatToMove(G)}
            aria-hidden="true"
          >
            <WithNames text={nameOf(`${seat}`)} />
          </span>
        ))}
    </>
  );
}
