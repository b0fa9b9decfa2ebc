import type { ComponentChildren, VNode } from 'preact';
import { Disc } from './Disc';
import type { Scene } from './scene';
import { VIEW_BOX } from './Wood';

interface LayerProps {
  children: ComponentChildren;
  /** Lies between the wood and the pieces, wherever it stands in the document. */
  underPieces?: boolean;
}

/** A drawing over the whole board. Each is composited apart, so the wood is painted only once. */
export function Layer({ children, underPieces }: LayerProps): VNode {
  return (
    <svg class="carrom-layer" data-under={underPieces} viewBox={VIEW_BOX} aria-hidden="true">
      {children}
    </svg>
  );
}

export function Pieces({ scene }: { scene: Scene }): VNode {
  return (
    <g class="carrom-pieces">
      {scene.map((sprite) => (
        <Disc key={sprite.id} {...sprite} />
      ))}
    </g>
  );
}
