import type { Level } from '../../strategy';
import type { Hand } from './hand';

export interface Skill {
  hand: Hand;
  /** Strokes simulated for a move. */
  simulations: number;
  /** Whether it sees more than direct pots: rebounds, coin onto coin, clusters, safe strokes. */
  inventive: boolean;
  /** Whether it plays the prepared break and places dues with care. */
  schooled: boolean;
}

export const SKILLS: Record<Level, Skill> = {
  1: { hand: { degrees: 2.5, speed: 0.15 }, simulations: 20, inventive: false, schooled: false },
  2: { hand: { degrees: 1.2, speed: 0.1 }, simulations: 150, inventive: false, schooled: false },
  3: { hand: { degrees: 0.65, speed: 0.06 }, simulations: 1200, inventive: true, schooled: true },
  4: { hand: { degrees: 0.35, speed: 0.04 }, simulations: 6000, inventive: true, schooled: true },
  5: {
    hand: { degrees: 0.125, speed: 0.02 },
    simulations: 40_000,
    inventive: true,
    schooled: true,
  },
};
