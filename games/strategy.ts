import type { Random } from './random';
import type { Move, Position } from './traits';

export const LEVELS = [1, 2, 3, 4, 5] as const;
export type Level = (typeof LEVELS)[number];

/** How a game's bot picks its move. It keeps nothing between moves, so a seed repeats a game. */
export type Strategy<G> = (
  position: Position<G>,
  options: {
    level: Level;
    random: Random;
    /** Give the intended move, without the level's human-like error: a hint. */
    steady?: boolean;
  },
) => Move;
