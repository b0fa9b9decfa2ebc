import type { ComponentChildren, VNode } from 'preact';
import './marks.css';
import { VIEW_BOX } from './Surface';

interface LayerProps {
  children: ComponentChildren;
  /** Puts the layer under the pieces, wherever it stands in the document. */
  underPieces?: boolean;
}

/** An SVG over the whole board. It is a compositor layer, so the surface is painted only once. */
export function Layer({ children, underPieces }: LayerProps): VNode {
  return (
    <svg class="carrom-layer" data-under={underPieces} viewBox={VIEW_BOX} aria-hidden="true">
      {children}
    </svg>
  );
}
