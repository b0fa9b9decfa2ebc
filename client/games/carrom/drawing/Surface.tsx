import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import {
  BASE_CIRCLE_RADIUS,
  BASE_CIRCLE_X,
  BASELINE_Y,
  CENTRE_CIRCLE_RADIUS,
  HALF_SURFACE,
  OUTER_CIRCLE_RADIUS,
  POCKET_OFFSET,
  POCKET_RADIUS,
} from '../../../../games/carrom/geometry';
import { Disc, type Sprite } from './Disc';

/** Half a real frame's width, which leaves more of a phone's screen to the play. */
export const FRAME = 34;
export const HALF_BOARD = HALF_SURFACE + FRAME;
/** Drawings are in millimetres from the centre, with y down the screen. */
export const VIEW_BOX = `${-HALF_BOARD} ${-HALF_BOARD} ${2 * HALF_BOARD} ${2 * HALF_BOARD}`;

const INK = '#33200f';
const RED = '#b8321f';

function square(half: number): Record<string, number> {
  return { x: -half, y: -half, width: 2 * half, height: 2 * half };
}

/** The wood's grain: wavy lines down the whole board, bunched as growth rings are. */
function grain(count: number, phase: number): string {
  return Array.from({ length: count }, (_, line) => {
    const x = ((line + 0.5) / count - 0.5) * 720 + 9 * Math.sin(line * 2.3 + phase);
    const sway = 12 * Math.sin(x / 90) + 4 * Math.sin(line + phase);
    return `M${x} -370c${sway} 160 ${-sway} 250 0 400s${sway} 220 0 340`;
  }).join('');
}

/** One player's quarter of the markings: baselines, and the arrow and pocket on their right. */
function Quarter({ turn }: { turn: number }): VNode {
  const y = -BASELINE_Y;
  const across = (at: number): string => `M${-BASE_CIRCLE_X} ${at}H${BASE_CIRCLE_X}`;
  return (
    <g transform={`rotate(${turn})`}>
      <path d={across(y + BASE_CIRCLE_RADIUS - 2)} stroke-width="5" />
      <path d={across(y - BASE_CIRCLE_RADIUS)} />
      {[-BASE_CIRCLE_X, BASE_CIRCLE_X].map((x) => (
        <g key={x} transform={`translate(${x} ${y})`}>
          <circle r={BASE_CIRCLE_RADIUS} fill="var(--wood-light)" />
          <circle r="12.7" fill={RED} stroke="none" fill-opacity=".58" />
        </g>
      ))}
      <g transform="rotate(45)">
        <path d="M152 0H420M206.5-22.5a31.8 31.8 0 1 0 0 45" />
        <path d="M420 0l-16-5v10zM211-17l-12-7 5-5zM211 17l-12 7 5 5z" fill={INK} />
        <path d="M22 0l16 11L72 0 38-11z" fill={RED} stroke="none" fill-opacity=".5" />
      </g>
      <path d="M22 0l16 11L72 0 38-11z" fill={INK} stroke="none" fill-opacity=".3" />
      <g transform={`translate(${POCKET_OFFSET} ${POCKET_OFFSET})`}>
        <circle r={POCKET_RADIUS} fill="#120a05" stroke="#6b4223" stroke-width="2.5" />
      </g>
      <path d="M-380 381h760M-385 389h500m40 0h230M-390 396h250m60 0h470" stroke-opacity=".22" />
      <path d="M370 370l27 27" stroke-opacity=".6" />
    </g>
  );
}

/** The empty board. It looks the same from every seat, so it is never turned. */
export function Surface(): VNode {
  const sheen = useId();
  return (
    <g fill="none">
      <radialGradient id={sheen} r=".75" cy=".45">
        <stop stop-color="#fff" stop-opacity=".26" />
        <stop offset=".55" stop-color="#e9b872" stop-opacity=".1" />
        <stop offset="1" stop-color="#8a4a12" stop-opacity=".26" />
      </radialGradient>
      <rect {...square(HALF_BOARD)} rx="30" fill="var(--wood-dark)" />
      <rect
        {...square(HALF_BOARD - 2)}
        rx="28"
        stroke="#d9a066"
        stroke-width="3"
        stroke-opacity=".3"
      />
      <rect {...square(HALF_SURFACE)} rx={POCKET_RADIUS} fill="var(--wood-light)" />
      <path d={grain(53, 0)} stroke="#8a4a12" stroke-opacity=".09" />
      <path d={grain(15, 2)} stroke="#8a4a12" stroke-width="13" stroke-opacity=".035" />
      <rect {...square(HALF_SURFACE)} rx={POCKET_RADIUS} fill={`url(#${sheen})`} />
      <rect
        {...square(HALF_SURFACE - 3)}
        rx="20"
        stroke={INK}
        stroke-width="6"
        stroke-opacity=".13"
      />
      <rect {...square(HALF_SURFACE + 1)} rx="23" stroke={INK} stroke-width="2.5" />
      <g stroke={INK} stroke-width="1.4">
        <circle r={OUTER_CIRCLE_RADIUS} stroke-width="2.2" />
        <circle r={OUTER_CIRCLE_RADIUS - 7} stroke={RED} />
        <circle r={CENTRE_CIRCLE_RADIUS} fill={RED} fill-opacity=".3" />
        {[0, 90, 180, 270].map((turn) => (
          <Quarter key={turn} turn={turn} />
        ))}
      </g>
    </g>
  );
}

/** A small still of the table, which fills a square box. */
export function LayoutPicture({ pieces }: { pieces: Sprite[] }): VNode {
  return (
    <svg viewBox={VIEW_BOX} width="100%" height="100%" aria-hidden="true">
      <Surface />
      {pieces.map((piece) => (
        <Disc key={piece.id} {...piece} />
      ))}
    </svg>
  );
}
