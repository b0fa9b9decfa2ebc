/**
 * How much a move gives away. The chances alone would not say: with perfect play the attackers win
 * from the start, so no move of the defenders could then be a mistake. So pieces, ground and the
 * distance to a proved end count too.
 */

import { isProven, WIN } from '../bot/scores';
import { chanceOf } from './chance';

/** The score that is halfway from level to the largest lead. */
const HALF_LEAD = 600;
/** No estimate counts for more than this, and every proved win does. */
const MOST_UNPROVED = 0.38;

/** A score as a lead from -½ to ½, which is a win on the next move. */
function leadOf(score: number): number {
  const size = Math.abs(score);
  const lead = isProven(score)
    ? MOST_UNPROVED + ((0.5 - MOST_UNPROVED) * 2) / (1 + Math.ceil((WIN - size) / 2))
    : Math.min(MOST_UNPROVED, size / (2 * (size + HALF_LEAD)));
  return Math.sign(score) * lead;
}

/** From 0 to 1, given the mover's scores for the best move and for the one played. */
export function lossOf(best: number, played: number): number {
  return Math.max(0, leadOf(best) - leadOf(played), (chanceOf(best) - chanceOf(played)) / 2);
}
