import type { Level, Strategy } from '../../strategy';
import type { RingoState } from '../match';
import { MAX_DEPTH } from './scores';
import { think, type Skill } from './think';

export const SKILLS: Record<Level, Skill> = {
  1: { positions: 200, depth: 1, quiescence: false, error: 60 },
  2: { positions: 1000, depth: 2, quiescence: false, error: 40 },
  3: { positions: 5000, depth: 4, quiescence: true, error: 25 },
  4: { positions: 50_000, depth: MAX_DEPTH, quiescence: true, error: 10 },
  5: { positions: 800_000, depth: MAX_DEPTH, quiescence: true, error: 0 },
};

export const ringoStrategy: Strategy<RingoState> = ({ G }, { level, random, steady }) => {
  const { from, to } = think(G, steady ? { ...SKILLS[level], error: 0 } : SKILLS[level], random);
  return { name: 'move', args: [from, to] };
};
