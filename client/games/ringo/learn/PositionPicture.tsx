import type { VNode } from 'preact';
import type { RingoState } from '../../../../games/ringo/match';
import { Pieces } from '../drawing/Pieces';
import { Surface } from '../drawing/Surface';
import { VIEW_BOX } from '../geometry';
import { snapshotOf } from '../snapshot';

export function PositionPicture({ G }: { G: RingoState }): VNode {
  return (
    <svg viewBox={VIEW_BOX} aria-hidden="true">
      <Surface rings={G.options.rings} />
      <Pieces snapshot={snapshotOf(G)} />
    </svg>
  );
}
