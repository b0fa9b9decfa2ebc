/** A win `n` plies from the root scores `WIN - n`, so quick wins and slow losses are preferred. */
export const WIN = 8000;
export const MAX_PLY = 96;
export const MAX_DEPTH = 60;

/** Estimates stay within this, below every proven result. */
export const MAX_ESTIMATE = 6000;

export function isProven(score: number): boolean {
  return Math.abs(score) >= WIN - MAX_PLY;
}
