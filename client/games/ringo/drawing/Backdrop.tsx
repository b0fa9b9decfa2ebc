import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { SECTORS } from '../../../../games/ringo/cells';
import {
  BOARD_RADIUS,
  FIELD_RADIUS,
  polar,
  ringRadius,
  SECTOR_DEGREES,
  translate,
  VIEW_BOX,
} from '../geometry';
import { Surface } from './Surface';

const RIM_MIDDLE = (FIELD_RADIUS + BOARD_RADIUS) / 2;
const NUMBER_INSET = 15;

/** Ring numbers run down the edge of the neutral zone, where no piece covers them. */
function RingNumber({ ring, rings }: { ring: number; rings: number }): VNode {
  const radius = ringRadius(ring, rings);
  const inset = (Math.asin(NUMBER_INSET / radius) * 180) / Math.PI;
  return (
    <text class="ringo-number" transform={translate(polar(radius, SECTOR_DEGREES / 2 - inset))}>
      {ring}
    </text>
  );
}

/** The empty board and its labels, in a separate SVG so that the browser paints them once. */
export function Backdrop({ rings }: { rings: number }): VNode {
  return useMemo(
    () => (
      <svg class="ringo-backdrop" viewBox={VIEW_BOX} aria-hidden="true">
        <Surface rings={rings} />
        {SECTORS.map((letter, sector) => (
          <text
            key={letter}
            class="ringo-letter"
            transform={translate(polar(RIM_MIDDLE, sector * SECTOR_DEGREES))}
          >
            {letter}
          </text>
        ))}
        {Array.from({ length: rings }, (_, index) => (
          <RingNumber key={index} ring={index + 1} rings={rings} />
        ))}
      </svg>
    ),
    [rings],
  );
}
