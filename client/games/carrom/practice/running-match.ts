import { Carrom } from '../../../../games/carrom/game';
import { magnitude, type Piece } from '../../../../games/carrom/geometry';
import { parseLayout } from '../../../../games/carrom/practice/layout';
import { runningMatches } from '../../../storage/running-matches';

/** Allows for a layout that is written in whole millimetres. */
const TOLERANCE_MM = 1;

/** The pieces' distances from the centre, which are the same from any seat and for either colour. */
function distancesOf(pieces: readonly Piece[]): number[] {
  return pieces.map(({ x, y }) => magnitude(x, y)).toSorted((a, b) => a - b);
}

/** Whether the pieces lie as they now do in an online match that this browser's player is playing. */
export function isRunningMatch(pieces: readonly Piece[]): boolean {
  const own = distancesOf(pieces);
  return runningMatches().some(({ game, present }) => {
    const parsed = game === Carrom.name && present ? parseLayout(present) : undefined;
    if (!parsed || 'error' in parsed || parsed.value.length !== own.length) return false;
    return distancesOf(parsed.value).every(
      (far, index) => Math.abs(far - own[index]) <= TOLERANCE_MM,
    );
  });
}
