import type { ComponentChildren, VNode } from 'preact';
import { Disc } from './Disc';
import type { Scene } from './scene';
import { VIEW_BOX } from './Wood';

/** A drawing over the whole board. Each is composited apart, so the wood is painted only once. */
export function Layer({ children }: { children: ComponentChildren }): VNode {
  return (
    <svg class="carrom-layer" viewBox={VIEW_BOX} aria-hidden="true">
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

/** What the keys do, and where they have got to. It shows while the keyboard has the board. */
export function Keys({ state, legend }: { state: string; legend: string }): VNode {
  return (
    <p class="carrom-keys">
      <strong aria-live="polite" aria-atomic="true">
        {state}
      </strong>
      <span aria-live="polite">{legend}</span>
    </p>
  );
}
