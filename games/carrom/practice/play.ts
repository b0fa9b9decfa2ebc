// A stroke on the practice table. There is no opponent and no penalty: what drops stays down.

import type { Physics, Piece } from '../geometry';
import { playStroke } from '../physics/play-stroke';
import { startMatch } from '../setup';
import { describeStroke, type Pot } from '../shots';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';

/** Practice has real pockets and spin, so that it teaches pace and throw as well as aim. */
export const PRACTICE_PHYSICS: Physics = { pockets: 'real', spin: true };

/** A stroke and what came of it. */
export interface Played {
  stroke: Stroke;
  before: Piece[];
  after: Piece[];
  /** The coins and the queen that dropped. */
  pots: Pot[];
  /** Whether the striker dropped. */
  foul: boolean;
  /** Whether a coin or the queen went over a pocket and stayed up. */
  rattled: boolean;
  /** How long the pieces slid. */
  ms: number;
}

const TABLE = startMatch(PRACTICE_PHYSICS, 2);

/** The pieces as a state with seat 0 to play, for what takes a `G`. The rules never judge it. */
export function stateOf(pieces: Piece[]): CarromState {
  return { ...TABLE, pieces, breakTries: 0 };
}

export function playAmong(before: Piece[], stroke: Stroke): Played {
  const { pieces: after, fell, ms } = playStroke(before, 0, stroke, PRACTICE_PHYSICS);
  const { pots, rattled } = describeStroke(stateOf(before), stroke);
  return {
    stroke,
    before,
    after,
    pots,
    foul: fell.includes('striker'),
    rattled: rattled.some((kind) => kind !== 'striker'),
    ms,
  };
}
