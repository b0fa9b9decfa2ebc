import type { Level } from '../../strategy';
import type { Hand } from './hand';

export interface Skill {
  hand: Hand;
  /** For a move, in events of the simulator. Weighing a stroke's outcome counts one a piece. */
  work: number;
  /** Whether it sees more than direct pots: rebounds, coin onto coin, clusters, safe strokes. */
  inventive: boolean;
  /** Whether it plays the prepared break and places dues with care. */
  schooled: boolean;
}

export const SKILLS: Record<Level, Skill> = {
  1: { hand: { degrees: 7, speed: 0.25 }, work: 500, inventive: false, schooled: false },
  2: { hand: { degrees: 2.6, speed: 0.12 }, work: 6000, inventive: false, schooled: false },
  3: { hand: { degrees: 1.25, speed: 0.08 }, work: 25_000, inventive: true, schooled: true },
  4: { hand: { degrees: 0.55, speed: 0.05 }, work: 80_000, inventive: true, schooled: true },
  5: { hand: { degrees: 0.125, speed: 0.02 }, work: 260_000, inventive: true, schooled: true },
};
