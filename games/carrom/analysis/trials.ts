/** What comes of a stroke in a club player's hands, which is to say with level 3's errors. */

import { applyError, trialErrorSamples } from '../bot/aim-error';
import { LEVEL_SETTINGS } from '../bot/levels';
import { strike } from '../play';
import { sideOf } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';
import { boardResult, countedChance } from './chance';

export const CLUB_ERROR = LEVEL_SETTINGS[3].aimError;

const TRIALS = 40;

interface Prospects {
  /** The share of tries that pot. */
  potRate: number;
  /** The shooter's mean chance afterwards. */
  chance: number;
}

/** Whether the stroke from `G` to `next` won the board, or potted without a foul and kept the turn. */
export function isPot(G: CarromState, next: CarromState): boolean {
  const result = boardResult(G, next);
  if (result !== undefined) return result === 1;
  if (next.last?.move !== 'strike') return false;
  const { verdict, fell } = next.last;
  return verdict.turn === 'keeps' && fell.length > 0 && !fell.includes('striker');
}

/** The shooter's chance after the stroke from `G` to `next`, by the count of pieces. */
export function chanceAfter(G: CarromState, next: CarromState): number {
  return boardResult(G, next) ?? countedChance(next, sideOf(G.shooter));
}

export function prospectsOf(G: CarromState, intended: Stroke): Prospects {
  const played = { ...intended };
  let pots = 0;
  let chances = 0;
  for (const sample of trialErrorSamples().slice(0, TRIALS)) {
    applyError(intended, CLUB_ERROR, sample, played);
    const next = strike(G, played);
    pots += Number(isPot(G, next));
    chances += chanceAfter(G, next);
  }
  return { potRate: pots / TRIALS, chance: chances / TRIALS };
}
