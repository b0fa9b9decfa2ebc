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

/** What a win on the next move adds to that. A slower one adds less. */
const FOR_SPEED = 0.2;

/** A score as a lead, in which a piece counts for less the further a side is ahead or behind. */
function leadOf(score: number): number {
  const size = Math.abs(score);
  const lead = isProven(score)
    ? MOST_UNPROVED + (2 * FOR_SPEED) / (1 + Math.ceil((WIN - size) / 2))
    : Math.min(MOST_UNPROVED, size / (2 * (size + HALF_LEAD)));
  return Math.sign(score) * lead;
}

/** From 0 to 1, given the mover's scores for the best move and for the one played. */
export function lossOf(best: number, played: number): number {
  const loss = Math.max(leadOf(best) - leadOf(played), (chanceOf(best) - chanceOf(played)) / 2);
  return Math.max(0, Math.min(loss, 1));
}
