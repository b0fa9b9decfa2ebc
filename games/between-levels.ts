// A game gives its bot's settings for each whole level. These helpers fill in the levels between.

import type { Level, WholeLevel } from './strategy';

/** The entries for the whole levels around `level`, and its `share` of the way up, from 0 to 1. */
export function levelsAround<Entry>(
  entries: Record<WholeLevel, Entry>,
  level: Level,
): { lower: Entry; upper: Entry; share: number } {
  return {
    lower: entries[Math.floor(level) as WholeLevel],
    upper: entries[Math.ceil(level) as WholeLevel],
    share: level % 1,
  };
}

export function interpolate(lower: number, upper: number, share: number): number {
  return lower + (upper - lower) * share;
}

/**
 * Interpolates the square roots, for an amount that grows severalfold with each level. A geometric
 * scale would need `Math.pow`, whose last digits differ between JavaScript engines.
 */
export function interpolateRoots(lower: number, upper: number, share: number): number {
  const root = interpolate(Math.sqrt(lower), Math.sqrt(upper), share);
  return root * root;
}
