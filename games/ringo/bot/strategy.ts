// Ringo's levels: how far each looks, and what it misses.

import type { Random } from '../../random';
import {
  interpolate,
  interpolateRoots,
  type Level,
  levelsAround,
  type Strategy,
  type WholeLevel,
} from '../../strategy';
import { type RingoState, toGameMove } from '../match';
import type { Side } from '../rules';
import type { Mix } from './estimator';
import { MAX_DEPTH } from './scores';
import { findBestMove, type RingoLevelSettings } from './best-move';

interface LevelSettings extends RingoLevelSettings {
  oversight: number;
  eagerness: number;
  /** The share of its moves as the attackers on which it looks only as far as the level below. */
  haste: number;
}

const FLAWLESS = { error: 0, oversight: 0, eagerness: 0, haste: 0 };

/** Captures what it can and heads for the castle, without looking at the reply. */
const OWN_MOVE = { positions: 200, depth: 1, quiescence: false };
/** Sees the reply, but not how an exchange ends. */
const REPLY = { positions: 1000, depth: 2, quiescence: false };
const EXCHANGES = { positions: 5000, depth: 3, quiescence: true };
/** Looks as far as its positions allow. */
const DEEP = { depth: MAX_DEPTH, quiescence: true };
const FIRST_DEEP_LEVEL = 4;

/** The networks come in above level 4, and count fully at level 5. They double a position's cost. */
function withNetworks(share: number): Mix {
  return { features: 1, outcome: share, pace: share };
}

export const LEVEL_SETTINGS: Record<WholeLevel, LevelSettings> = {
  1: { ...OWN_MOVE, error: 80, oversight: 0.4, eagerness: 120, haste: 0 },
  2: { ...REPLY, error: 70, oversight: 0.15, eagerness: 45, haste: 0.32 },
  3: { ...EXCHANGES, error: 45, oversight: 0, eagerness: 15, haste: 0.32 },
  4: { ...DEEP, ...FLAWLESS, positions: 20_000, error: 18 },
  5: { ...DEEP, ...FLAWLESS, positions: 200_000, mix: withNetworks(1), selective: true },
};

export const ringoStrategy: Strategy<RingoState> = ({ G }, { level, random, steady }) =>
  toGameMove(findBestMove(G, settingsAt(level, G.board.toMove, random, steady), random));

/** The settings for one move. */
function settingsAt(level: Level, side: Side, random: Random, steady = false): RingoLevelSettings {
  const { lower, upper, share } = levelsAround(LEVEL_SETTINGS, level);
  const between = (name: keyof typeof FLAWLESS): number =>
    steady ? 0 : interpolate(lower[name], upper[name], share);
  const flaws = {
    error: between('error'),
    oversight: between('oversight'),
    eagerness: between('eagerness'),
  };
  if (level >= FIRST_DEEP_LEVEL) {
    // Extra positions help most while there are few, so the budget grows slowly at first, and the
    // networks come in later still.
    const above = level - FIRST_DEEP_LEVEL;
    const late = above * Math.sqrt(above);
    const positions = Math.round(interpolateRoots(lower.positions, upper.positions, late));
    return { ...lower, ...flaws, positions, mix: withNetworks(late * late) };
  }
  const haste = side === 'attackers' ? between('haste') : 0;
  // A search of a few plies cannot be made a little deeper, so the deeper one is made more often.
  const searchLevel = Math.floor(level - haste + (steady ? 0.5 : random()));
  return { ...LEVEL_SETTINGS[searchLevel as WholeLevel], ...flaws };
}
