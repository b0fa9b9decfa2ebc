/** Small changes of aim and power, from the same place, that turn a miss into a pot. */

import { magnitude } from '../geometry';
import { isPot, strike } from '../play';
import type { CarromState } from '../state';
import { MAX_SPEED, type Stroke } from '../striker';

export interface Correction {
  /** How far to the right of a pot the stroke was aimed, in whole tenths. Left is negative. */
  degrees: number;
  /** What was wrong with its power, if that had to change too. */
  power?: 'soft' | 'hard';
  /** The stroke put right. It pots. */
  stroke: Stroke;
}

/** Aim is searched in tenths of a degree, this far to each side. Beyond that it is another shot. */
const WIDEST_DEGREES = 5;
/** A pot counts as a fluke unless this many neighbouring tenths of a degree all make it. */
const NARROWEST_POT = 4;
const SPEED_FACTORS = [1, 1.3, 0.75, 1.8, 0.5];

const RADIANS_A_TENTH = Math.PI / 1800;

/** The stroke turned to the left, and with its speed scaled. */
function adjusted({ x, vx, vy }: Stroke, tenths: number, factor: number): Stroke {
  // The tangent by its series, since `Math.tan` differs between engines.
  const angle = tenths * RADIANS_A_TENTH;
  const turn = angle + (angle * angle * angle) / 3;
  const scale = Math.min(factor, MAX_SPEED / magnitude(vx, vy)) / magnitude(1, turn);
  return { x, vx: (vx - turn * vy) * scale + 0, vy: (vy + turn * vx) * scale + 0 };
}

/** The turn to the left, in tenths, to the middle of the nearest range of aims that all pot. */
function nearestPot(pots: (tenths: number) => boolean): number | undefined {
  const widest = 10 * WIDEST_DEGREES;
  for (let away = 0; away <= widest; away++) {
    for (const start of new Set([away, 0 - away])) {
      if (!pots(start)) continue;
      let [from, to] = [start, start];
      while (from > -widest && pots(from - 1)) from--;
      while (to < widest && pots(to + 1)) to++;
      if (to - from + 1 < NARROWEST_POT) continue;
      return away === 0 ? 0 : Math.round((from + to) / 2);
    }
  }
  return undefined;
}

/** The nearest pot at each of a few speeds, with the likeliest account of the miss first. */
export function findCorrections(G: CarromState, played: Stroke): Correction[] {
  const found = SPEED_FACTORS.flatMap((factor): Correction[] => {
    const tenths = nearestPot((turn) => isPot(strike(G, adjusted(played, turn, factor))));
    if (tenths === undefined || (tenths === 0 && factor === 1)) return [];
    const power = factor === 1 ? {} : ({ power: factor > 1 ? 'soft' : 'hard' } as const);
    return [{ degrees: tenths / 10, ...power, stroke: adjusted(played, tenths, factor) }];
  });
  // Likeliest first: only the power was wrong, then only the aim, then both.
  return found.sort((one, other) => Number(one.degrees !== 0) - Number(other.degrees !== 0));
}
