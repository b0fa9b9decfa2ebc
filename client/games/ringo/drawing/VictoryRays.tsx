import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { CASTLE_RADIUS, FIELD_RADIUS, slicePath } from '../geometry';

const RAY_COUNT = 24;
const RAYS = Array.from({ length: RAY_COUNT }, (_, ray) => {
  const degrees = (ray * 360) / RAY_COUNT;
  return slicePath(CASTLE_RADIUS, FIELD_RADIUS, degrees - 3.5, degrees + 3.5);
}).join('');

/** Rays of light from the castle, shown when a leg is won. */
export function VictoryRays(): VNode {
  const id = useId();
  return (
    <g class="ringo-triumph">
      <radialGradient id={id}>
        <stop offset="0.2" stop-color="#fff6cf" stop-opacity="0.95" />
        <stop offset="0.85" stop-color="#ffd65c" stop-opacity="0" />
      </radialGradient>
      <path d={RAYS} fill={`url(#${id})`} />
    </g>
  );
}
