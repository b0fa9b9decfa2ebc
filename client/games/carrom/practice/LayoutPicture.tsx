import type { VNode } from 'preact';
import type { Piece } from '../../../../games/carrom/geometry';
import { Disc } from '../drawing/Disc';
import { Surface, VIEW_BOX } from '../drawing/Surface';

export function LayoutPicture({ pieces }: { pieces: Piece[] }): VNode {
  return (
    <svg viewBox={VIEW_BOX} aria-hidden="true">
      <Surface />
      {pieces.map((piece) => (
        <Disc key={piece.id} {...piece} />
      ))}
    </svg>
  );
}
