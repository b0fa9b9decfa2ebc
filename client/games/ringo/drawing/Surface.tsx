import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { allCells, ringOf, sectorOf } from '../../../../games/ringo/cells';
import {
  BOARD_RADIUS,
  CASTLE_RADIUS,
  cellPath,
  COURTYARD_RADIUS,
  FIELD_RADIUS,
  SECTOR_DEGREES,
  slicePath,
} from '../geometry';

const INLAY = '#38200f';
const BRASS = '#dcb76a';
const CASTLE_ICON =
  'M-50-22h7v6h5v-6h7v6h5v-6h7V0h4v-26l-5-5v-17h9v7h6v-7h10v7h6v-7h9v17l-5 5V0h4v-22h7v6h5v-6h7v6h5v-6h7v14l-4 4 2 42H11V22a11 11 0 0 0-22 0v16h-37l2-42-4-4Z' +
  'M-3-22v13h6v-13ZM-37 2v12h5V2ZM32 2v12h5V2Z';
const NEUTRAL_ZONE = slicePath(
  CASTLE_RADIUS,
  FIELD_RADIUS,
  -SECTOR_DEGREES / 2,
  SECTOR_DEGREES / 2,
);

/**
 * Wood grain as a path of wavy lines, which redraws far faster than a noise filter. Each is a few
 * curves in whole numbers, since the path is part of a prerendered page.
 */
function grain(fibres: number, phase: number): string {
  return Array.from({ length: fibres }, (_, fibre) => {
    const across = ((fibre + Math.sin(fibre * fibre + phase)) / fibres) * 1100 - 605;
    const sway = 3 * Math.round(7 * Math.sin(across / 170) + 2 * Math.sin(across / 45));
    return `M-500 ${Math.round(across)}q170 ${19 + sway} 340 38t330 37t330 37`;
  }).join('');
}

/** The empty board: light and dark wooden cells inside a rim, with the castle at the centre. */
export function Surface({ rings }: { rings: number }): VNode {
  const id = useId();
  return (
    <g fill="none">
      <clipPath id={`${id}disc`}>
        <circle r={BOARD_RADIUS} />
      </clipPath>
      <linearGradient id={`${id}light`} x2="0.6" y2="1">
        <stop stop-color="#ffe9bd" stop-opacity="0.18" />
        <stop offset="0.5" stop-color="#c98a3c" stop-opacity="0" />
        <stop offset="1" stop-color="#4a2000" stop-opacity="0.16" />
      </linearGradient>
      <pattern id={`${id}hatch`} width="14" height="14" patternUnits="userSpaceOnUse">
        <path d="M-1 8l9-9M6 15l9-9" stroke="#123c30" stroke-opacity="0.3" stroke-width="1.6" />
      </pattern>

      <circle r={BOARD_RADIUS} fill="var(--wood-dark)" />
      <circle r={FIELD_RADIUS} fill="var(--wood-light)" />
      {allCells(rings)
        .filter((cell) => (ringOf(cell) + sectorOf(cell)) % 2 === 0)
        .map((cell) => (
          <path key={cell} d={cellPath(cell, rings)} fill="#8d5020" fill-opacity="0.66" />
        ))}
      <path d={NEUTRAL_ZONE} fill="#3f8f7c" fill-opacity="0.62" />
      <path d={NEUTRAL_ZONE} fill={`url(#${id}hatch)`} />
      <g clip-path={`url(#${id}disc)`} stroke="#4a2408">
        <path d={grain(26, 1)} stroke-width="11" stroke-opacity="0.045" />
        <path d={grain(130, 2)} stroke-width="1.3" stroke-opacity="0.12" />
      </g>
      <path
        d={allCells(rings)
          .map((cell) => cellPath(cell, rings))
          .join('')}
        stroke={INLAY}
        stroke-opacity="0.55"
        stroke-width="1.6"
      />
      <path d={NEUTRAL_ZONE} stroke="#17463a" stroke-width="4" />

      <circle r={FIELD_RADIUS - 3} stroke={INLAY} stroke-opacity="0.25" stroke-width="7" />
      <circle r={FIELD_RADIUS + 1} stroke={BRASS} stroke-width="2.5" />
      <circle r={BOARD_RADIUS - 2} stroke={INLAY} stroke-opacity="0.7" stroke-width="4" />

      <circle cy="4" r={CASTLE_RADIUS + 3} fill={INLAY} fill-opacity="0.35" />
      <circle r={CASTLE_RADIUS - 2} fill="#223a52" stroke={INLAY} stroke-width="4" />
      <circle r={COURTYARD_RADIUS + 2} stroke={BRASS} stroke-width="3" />
      <circle
        r={COURTYARD_RADIUS + 6}
        stroke={BRASS}
        stroke-width="9"
        pathLength="160"
        stroke-dasharray="5"
      />
      <path d={CASTLE_ICON} fill={BRASS} />
      <circle r={BOARD_RADIUS} fill={`url(#${id}light)`} />
    </g>
  );
}
