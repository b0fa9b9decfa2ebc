/** From what moves lose to what a review shows: grades, accuracy and turning points. */

import type { PlayerID } from 'boardgame.io';

/** The least loss of each kind of fault, worst first. */
const FAULTS = [
  ['blunder', 0.16],
  ['mistake', 0.08],
  ['inaccuracy', 0.04],
] as const;

export type Fault = (typeof FAULTS)[number][0];
export type Grade = Fault | 'good' | 'best';

/** The loss at which a move counts as half accurate. */
const HALF_ACCURATE = 0.03;

const TURNING_POINTS_A_SIDE = 3;

interface JudgedMove {
  seat: PlayerID;
  loss?: number;
}

export function faultOf(loss = 0): Fault | undefined {
  return FAULTS.find(([, least]) => loss >= least)?.[0];
}

/** From 0 to 1, which is for best moves only. Nothing if none of the moves could be judged. */
export function accuracyOf(moves: readonly JudgedMove[]): number | undefined {
  const shares = moves.flatMap(({ loss }) => (loss === undefined ? [] : loss / HALF_ACCURATE));
  if (shares.length === 0) return undefined;
  return shares.reduce((sum, share) => sum + 1 / (1 + share * share), 0) / shares.length;
}

export function movesBy<Move extends JudgedMove>(
  side: readonly PlayerID[],
  moves: readonly Move[],
): Move[] {
  return moves.filter(({ seat }) => side.includes(seat));
}

/** Of one side's faults in a row, only the worst: they are mostly the same chance, missed again. */
function worstOfEachRun<Move extends JudgedMove>(moves: readonly Move[]): Move[] {
  const worst: Move[] = [];
  moves.forEach((move, index) => {
    if (!faultOf(move.loss)) return;
    if (!faultOf(moves[index - 1]?.loss)) worst.push(move);
    else if (move.loss! > worst.at(-1)!.loss!) worst.splice(-1, 1, move);
  });
  return worst;
}

/**
 * Each side's few worst moves, in the order of play. An inaccuracy counts only as a side's worst
 * move. A side of bots gets one, since nobody is there to learn from more.
 */
export function turningPointsOf<Move extends JudgedMove>(
  moves: readonly Move[],
  sides: readonly PlayerID[][],
  isBot: (seat: PlayerID) => boolean,
): Move[] {
  const hasPeople = !sides.flat().every(isBot);
  const chosen = sides.flatMap((side) =>
    worstOfEachRun(movesBy(side, moves))
      .sort((one, other) => other.loss! - one.loss!)
      .filter(({ loss }, rank) => rank === 0 || faultOf(loss) !== 'inaccuracy')
      .slice(0, hasPeople && side.every(isBot) ? 1 : TURNING_POINTS_A_SIDE),
  );
  return moves.filter((move) => chosen.includes(move));
}
