import { isProven } from '../bot/scores';

/** The score at which the side that is ahead expects about 0.85. */
const CLEAR_LEAD = 400;

/** The mover's expected result in the leg, from the search's score for the mover. */
export function chanceOf(score: number): number {
  if (isProven(score)) return Number(score > 0);
  return 0.5 + score / (2 * Math.sqrt(score * score + CLEAR_LEAD * CLEAR_LEAD));
}
