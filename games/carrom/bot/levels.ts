// What sets the levels apart.

import type { Random } from '../../random';
import { interpolateRoots, type Level, levelsAround, type WholeLevel } from '../../strategy';
import type { AimError } from './aim-error';

export interface LevelSettings {
  aimError: AimError;
  /** The budget for a move, in events of the simulator. A trial also costs one for each piece. */
  work: number;
  /**
   * Whether it tries more than direct pots (rebounds, coin onto coin, clusters, safe strokes), plays
   * the prepared break, and compares spots for a due.
   */
  advanced: boolean;
}

export const LEVEL_SETTINGS: Record<WholeLevel, LevelSettings> = {
  1: { aimError: { degrees: 7, speed: 0.25 }, work: 500, advanced: false },
  2: { aimError: { degrees: 2.6, speed: 0.12 }, work: 6000, advanced: false },
  3: { aimError: { degrees: 1.25, speed: 0.08 }, work: 25_000, advanced: true },
  4: { aimError: { degrees: 0.55, speed: 0.05 }, work: 80_000, advanced: true },
  5: { aimError: { degrees: 0.125, speed: 0.02 }, work: 260_000, advanced: true },
};

/**
 * The settings for one move. Between two whole levels the errors and the work lie between theirs,
 * and the bot thinks of the upper level's kinds of shot on only a share of its moves.
 */
export function settingsAt(level: Level, random: Random): LevelSettings {
  const { lower, upper, share } = levelsAround(LEVEL_SETTINGS, level);
  if (share === 0) return lower;
  // Near level 5 the breaker mostly runs out, so the same gain in skill wins fewer boards.
  const skill = level > 4 ? (share * (1 + share)) / 2 : share;
  return {
    ...(random() < share ? upper : lower),
    aimError: {
      degrees: interpolateRoots(lower.aimError.degrees, upper.aimError.degrees, skill),
      speed: interpolateRoots(lower.aimError.speed, upper.aimError.speed, skill),
    },
    work: interpolateRoots(lower.work, upper.work, skill),
  };
}
