/**
 * The estimate of a board, from three sources:
 *
 * - the weighted features of `evaluate.ts`;
 * - the outcome network, fitted to the solver's tables, which guesses whether the attackers win and
 *   whether they at least draw. The tables do not say how soon;
 * - the pace network, fitted to self-play, which corrects the features' guess of how soon.
 */

import type { Board, Variant } from '../rules';
import { DEFENDERS, type Bitboard } from './bitboard';
import { evaluate } from './evaluate';
import { Network } from './network';
import OUTCOME_WEIGHTS from './outcome-network.json' with { type: 'json' };
import PACE_WEIGHTS from './pace-network.json' with { type: 'json' };
import type { Weights } from './weights';

/** How much each source counts, from 0 to 1. */
export interface Mix {
  features: number;
  outcome: number;
  pace: number;
}

export const FEATURES_ONLY: Mix = { features: 1, outcome: 0, pace: 0 };

/** With more attackers than this, the outcome is taken to be their win, as it nearly always is. */
export const OUTCOME_ATTACKERS = 5;
/** The outcome's score for log-odds of 1, in each of its two outputs. */
export const OUTCOME_SCALE = 100;
/** Log-odds are capped here, so that a side that is sure to win plays for speed, not for safety. */
export const SURE_ODDS = 3;
/** The score that the pace network, and the features, give for log-odds of 1. */
export const PACE_SCALE = 500;

/** Whether the networks were fitted to boards like this one. */
export function hasNetworks(board: Board, variant: Variant): boolean {
  const standard = variant.rings === 5 && !variant.neutralLimit && !variant.neutralLeap;
  return standard && board.attackers.length + board.castle <= 7 && board.defenders.length <= 4;
}

/** The outcome network has a head for each number of pieces and each side to move. */
export function outcomeHead(
  attackers: number,
  defenders: number,
  defendersToMove: boolean,
): number {
  return 2 * (4 * (attackers - 2) + defenders - 1) + Number(defendersToMove);
}

let networks: Record<'outcome' | 'pace', Network> | undefined;

export class Estimator {
  private readonly networks = (networks ??= {
    outcome: new Network(OUTCOME_WEIGHTS),
    pace: new Network(PACE_WEIGHTS),
  });

  constructor(
    private readonly weights: Weights,
    private readonly mix: Mix,
  ) {}

  /** How good a board on which the game goes on is for the attackers. */
  estimate(board: Bitboard): number {
    const { features, outcome, pace } = this.mix;
    let score = features > 0 ? features * evaluate(board, this.weights) : 0;
    if (outcome > 0) score += outcome * OUTCOME_SCALE * this.outcomeOdds(board);
    if (pace > 0) score += pace * PACE_SCALE * this.paceOdds(board);
    return score | 0;
  }

  private outcomeOdds(board: Bitboard): number {
    const attackers = board.attackers + board.castle;
    if (attackers > OUTCOME_ATTACKERS) return 2 * SURE_ODDS;
    const { outcome } = this.networks;
    const head = outcomeHead(attackers, board.defenders, board.side === DEFENDERS);
    outcome.setBoard(board);
    return limit(outcome.output(2 * head)) + limit(outcome.output(2 * head + 1));
  }

  private paceOdds(board: Bitboard): number {
    const { pace } = this.networks;
    pace.setBoard(board);
    return pace.output(Number(board.side === DEFENDERS));
  }
}

function limit(odds: number): number {
  return Math.max(-SURE_ODDS, Math.min(odds, SURE_ODDS));
}
