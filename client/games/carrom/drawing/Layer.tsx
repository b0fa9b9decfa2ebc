import type { ComponentChildren, VNode } from 'preact';
import { Disc, type Sprite } from './Disc';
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

/** The angles at which pieces lie, by id. No rule depends on them, so they are not in the state. */
export type Angles = Map<Sprite['id'], number>;

/** `angles` is given on a table with spin. A sprite's own angle is added to the one it lay at. */
export function Pieces({ sprites, angles }: { sprites: Sprite[]; angles?: Angles }): VNode {
  return (
    <g class="carrom-pieces">
      {sprites.map((sprite) => (
        <Disc
          key={sprite.id}
          {...sprite}
          angle={angles && (angles.get(sprite.id) ?? 0) + (sprite.angle ?? 0)}
        />
      ))}
    </g>
  );
}
