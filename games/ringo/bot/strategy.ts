import type { Strategy, WholeLevel } from '../../strategy';
import type { RingoState } from '../match';
import { MAX_DEPTH } from './scores';
import { findBestMove, type RingoLevelSettings } from './best-move';

export const LEVEL_SETTINGS: Record<WholeLevel, RingoLevelSettings> = {
  // Captures what it can and heads for the castle, without looking at the reply.
  1: { positions: 200, depth: 1, quiescence: false, error: 160 },
  // Sees the reply, but not how an exchange ends.
  2: { positions: 1000, depth: 2, quiescence: false, error: 90 },
  3: { positions: 5000, depth: 3, quiescence: true, error: 45 },
  4: { positions: 20_000, depth: MAX_DEPTH, quiescence: true, error: 18 },
  5: { positions: 300_000, depth: MAX_DEPTH, quiescence: true, error: 0 },
};

export const ringoStrategy: Strategy<RingoState> = ({ G }, { level, random, steady }) => {
  const settings = LEVEL_SETTINGS[Math.floor(level) as WholeLevel];
  const { from, to } = findBestMove(G, steady ? { ...settings, error: 0 } : settings, random);
  return { name: 'move', args: [from, to] };
};
