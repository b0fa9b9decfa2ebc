/**
 * How much a move gives away. The chances alone would not say: with perfect play the attackers win
 * from the start, so no move of the defenders could then be a mistake. So pieces, ground and the
 * distance to a proved end count too.
 */

import { isProven, WIN } from '../bot/scores';

/** What a move is worth to the side that makes it. */
export interface Worth {
  score: number;
  chance: number;
  /** Whether the best reply takes a piece, with none taken before it or to be taken after. */
  dropsPiece?: boolean;
}

/** A higher score than this counts as no larger a lead. */
const LARGEST_LEAD = 3000;
/** The cap on an estimated lead. Every proved win counts for more. */
const MOST_UNPROVED = 0.45;

/** What a win on the next move adds to that. A slower one adds less. */
const FOR_SPEED = 0.2;

/**
 * How many times the score's loss counts when a piece is given for nothing. One of seven attackers is
 * worth little to a perfect player, but a learner must hear of it. A sound sacrifice has no loss to multiply.
 */
const FOR_A_PIECE = 3;

function leadOf(score: number): number {
  const size = Math.abs(score);
  const lead = isProven(score)
    ? MOST_UNPROVED + (2 * FOR_SPEED) / (1 + Math.ceil((WIN - size) / 2))
    : MOST_UNPROVED * Math.min(size / LARGEST_LEAD, 1);
  return Math.sign(score) * lead;
}

/** From 0 to 1, given the worth of the best move and of the one played. */
export function lossOf(best: Worth, played: Worth): number {
  const isEstimate = !isProven(best.score) && !isProven(played.score);
  const weight = isEstimate && played.dropsPiece && !best.dropsPiece ? FOR_A_PIECE : 1;
  const loss = Math.max(
    weight * (leadOf(best.score) - leadOf(played.score)),
    (best.chance - played.chance) / 2,
  );
  return Math.max(0, Math.min(loss, 1));
}
