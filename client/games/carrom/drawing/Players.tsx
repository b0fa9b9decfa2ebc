// What the frame shows of the players: their pocketed coins, their scores in the points game, and
// their names if there are more than two.

import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { coinsDown, colourOf, seatToMove } from '../../../../games/carrom/board';
import { HALF_SURFACE, type PieceKind } from '../../../../games/carrom/geometry';
import { valueOf, wonBy } from '../../../../games/carrom/points';
import { type Edge, edgeOf } from '../../../../games/carrom/seats';
import type { CarromState } from '../../../../games/carrom/state';
import { WithNames } from '../../../ui/WithNames';
import { edgeOnScreen } from '../shooter-view';
import { Disc } from './Disc';
import { Layer } from './Layer';
import './players.css';
import { Facing } from './Marks';
import { FRAME } from './Surface';

const STACK = { x: -322, y: -HALF_SURFACE - FRAME / 2, pitch: 17, length: 153 };

interface PlayersProps {
  G: CarromState;
  /** The seat at the bottom of the screen. */
  viewer: number;
  nameOf: (seat: PlayerID) => string;
}

/** A side's coins, with the queen on top once it has covered her. */
function coinsOfSide(G: CarromState, seat: number): PieceKind[] {
  const colour = colourOf(G, seat);
  const kinds = Array<PieceKind>(coinsDown(G, colour)).fill(colour);
  return G.queen === colour ? [...kinds, 'queen'] : kinds;
}

/** Pocketed pieces, overlapping in a groove at their player's left. */
function Stack({ edge, kinds }: { edge: Edge; kinds: PieceKind[] }): VNode | null {
  if (kinds.length === 0) return null;
  const pitch = Math.min(STACK.pitch, STACK.length / (kinds.length - 1));
  return (
    <Facing edge={edge}>
      <g class="carrom-stack">
        <path d={`M${STACK.x} ${-STACK.y}h${pitch * (kinds.length - 1)}`} />
        {kinds.map((kind, index) => (
          <Disc key={index} kind={kind} x={STACK.x + pitch * index} y={STACK.y} scale={0.8} />
        ))}
      </g>
    </Facing>
  );
}

export function Players({ G, viewer, nameOf }: PlayersProps): VNode {
  const { numPlayers } = G;
  const seats = Array.from({ length: numPlayers }, (_, step) => (viewer + step) % numPlayers);
  const edgeFor = (seat: number): Edge => edgeOnScreen(G, seat, edgeOf(viewer, numPlayers));
  const isPoints = G.rules === 'points';
  const marksOf = (seat: number) => ({
    'data-edge': edgeFor(seat),
    'data-to-play': seat === seatToMove(G),
    'data-out': G.out?.includes(seat),
    'aria-hidden': true,
  });
  return (
    <>
      <Layer>
        {/* Partners share a stack. */}
        {(isPoints ? seats : seats.slice(0, 2)).map((seat) => (
          <Stack
            key={seat}
            edge={edgeFor(seat)}
            kinds={isPoints ? wonBy(G, seat) : coinsOfSide(G, seat)}
          />
        ))}
      </Layer>
      {isPoints &&
        seats.map((seat) => (
          <span key={seat} class="carrom-score" {...marksOf(seat)}>
            {valueOf(wonBy(G, seat))}
          </span>
        ))}
      {numPlayers > 2 &&
        seats.map((seat) => (
          <span key={seat} class="carrom-name truncate" {...marksOf(seat)}>
            <WithNames text={nameOf(`${seat}`)} />
          </span>
        ))}
    </>
  );
}
