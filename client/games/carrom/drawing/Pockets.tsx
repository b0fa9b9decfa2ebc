import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { POCKET_RADIUS, POCKETS } from '../../../../games/carrom/geometry';

const NET = Array.from({ length: 9 }, (_, cord) => {
  const at = 7 * (cord - 4);
  return `M${at - 24} -24Q${at * 0.5} 4 ${at + 24} 24M${at + 24} -24Q${at * 0.5} 4 ${at - 24} 24`;
}).join('');

/**
 * The inside of the pockets: the cut edge of the board, lit from the upper left, and a net below it.
 * It is apart from `Surface`, which is in the home page's first load.
 */
export function Pockets(): VNode {
  const id = useId();
  return (
    <g>
      <clipPath id={`${id}hole`}>
        <circle r={POCKET_RADIUS - 0.5} />
      </clipPath>
      <linearGradient id={`${id}wall`} x2=".6" y2="1">
        <stop offset=".3" stop-color="#1d0f05" />
        <stop offset="1" stop-color="#c08d55" />
      </linearGradient>
      <radialGradient id={`${id}shade`} cx=".6" cy=".65" r=".65">
        <stop stop-opacity=".05" />
        <stop offset="1" stop-opacity=".95" />
      </radialGradient>
      {POCKETS.map(({ x, y }) => (
        <g key={`${x} ${y}`} transform={`translate(${x} ${y})`} clip-path={`url(#${id}hole)`}>
          <circle r={POCKET_RADIUS} fill="#1d1209" />
          <path d={NET} fill="none" stroke="#a58d68" stroke-width=".9" />
          <circle r={POCKET_RADIUS} fill={`url(#${id}shade)`} />
          <circle
            cx="-1.5"
            cy="-2.5"
            r={POCKET_RADIUS + 3}
            fill="none"
            stroke={`url(#${id}wall)`}
            stroke-width="9"
          />
        </g>
      ))}
    </g>
  );
}
