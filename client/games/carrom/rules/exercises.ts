import type { CarromSetup } from '../../../../games/carrom/setup';
import type { Ruling } from '../../../../games/carrom/state';

export type LessonName = 'pot' | 'backward' | 'queen' | 'due' | 'pace';

export interface Exercise {
  setup: CarromSetup;
  /** The ruling that solves it. */
  goal: Ruling;
}

/** Each target lies near a pocket, so a rough aim pots it. */
export const EXERCISES: Record<LessonName, Exercise> = {
  pot: {
    goal: 'own',
    setup: {
      pieces: [
        { kind: 'white', x: 318, y: 350 },
        { kind: 'white', x: -60, y: 30 },
        { kind: 'black', x: -28, y: 64 },
        { kind: 'queen', x: 0, y: 0 },
      ],
    },
  },
  backward: {
    goal: 'own',
    setup: {
      pieces: [
        { kind: 'white', x: -298, y: -354 },
        { kind: 'white', x: 40, y: 50 },
        { kind: 'black', x: -44, y: 20 },
        { kind: 'queen', x: 0, y: 0 },
      ],
    },
  },
  queen: {
    goal: 'covered',
    setup: {
      pieces: [
        { kind: 'queen', x: -318, y: 350 },
        { kind: 'white', x: 318, y: 350 },
        { kind: 'white', x: 10, y: 60 },
        { kind: 'black', x: -20, y: 10 },
      ],
    },
  },
  due: {
    goal: 'striker',
    setup: {
      pieces: [
        { kind: 'white', x: 30, y: 70 },
        { kind: 'black', x: -40, y: 50 },
        { kind: 'queen', x: 50, y: 10 },
      ],
    },
  },
  pace: {
    goal: 'own',
    setup: {
      pockets: 'real',
      pieces: [
        { kind: 'white', x: 316, y: 336 },
        { kind: 'white', x: -50, y: 50 },
        { kind: 'black', x: -100, y: 40 },
        { kind: 'queen', x: 0, y: 0 },
      ],
    },
  },
};
