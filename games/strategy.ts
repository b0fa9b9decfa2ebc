import type { PlayerID } from 'boardgame.io';
import type { Random } from './random';
import type { Move, Position } from './traits';

/** A bot's strength: any number from 1 to 5, fractions included. */
export type Level = number;

export const LEVELS = [1, 2, 3, 4, 5] as const;
export type WholeLevel = (typeof LEVELS)[number];

/** The bots' levels that make the ladder, a quarter apart. Players count them from 1. */
export const RUNGS: readonly Level[] = [
  1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3, 3.25, 3.5, 3.75, 4, 4.25, 4.5, 4.75, 5,
];

export function isLevel(value: unknown): value is Level {
  return typeof value === 'number' && value >= 1 && value <= 5;
}

/** Throws a `RangeError` that says what a level is. */
export function requireLevel(value: unknown): void {
  if (isLevel(value)) return;
  const found = typeof value === 'number' ? value : JSON.stringify(value);
  throw new RangeError(`A bot's level is a number from 1 to 5, not ${found}`);
}

/** A bot's settings for the whole levels around `level`, and how far up it is, from 0 to 1. */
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

/** How a game's bot picks its move. It keeps nothing between moves, so a seed repeats a game. */
export type Strategy<G> = (
  /** As `playerID`, the seat to move, may see it. */
  position: Position<G> & { playerID: PlayerID },
  options: {
    level: Level;
    random: Random;
    /** Give the intended move, without the level's human-like error: a hint. */
    steady?: boolean;
  },
) => Move;
