/** From the practical chance that moves lose to what a review shows: grades, accuracy and turning points. */

import type { PlayerID } from 'boardgame.io';
import type { Move } from './traits';

const BLUNDER = 0.16;

/** The least loss of each kind of fault, worst first. */
const FAULTS = [
  ['blunder', BLUNDER],
  ['mistake', 0.08],
  ['inaccuracy', 0.04],
] as const;

export type Fault = (typeof FAULTS)[number][0];
export type Grade = Fault | 'good' | 'best';

/** A move's stake in an even game, where the analyst gives none. */
const USUAL_STAKE = 0.06;

const TURNING_POINTS_A_SIDE = 3;

/** The mover's practical chance and, with more than two sides, each side's. */
export interface Standing {
  practical: number;
  bySide?: number[];
}

/** It is also the standing after the move. */
interface JudgedMove extends Standing {
  seat: PlayerID;
  before: Standing & { best: Move };
  loss?: number;
  stake?: number;
  endsRound: boolean;
}

export function faultOf(loss = 0): Fault | undefined {
  return FAULTS.find(([, least]) => loss >= least)?.[0];
}

/** The practical chance of the side with this index, from a standing of the seat `mover`. */
export function chanceOfSide(
  side: number,
  sides: readonly PlayerID[][],
  mover: PlayerID,
  { practical, bySide }: Standing,
): number {
  if (sides[side].includes(mover)) return practical;
  return bySide?.[side] ?? (1 - practical) / (sides.length - 1);
}

/** What a move could be expected to lose. By default, the less the more the game is decided. */
function stakeOf({ stake, before, practical }: JudgedMove): number {
  const nearestEven = Math.max(practical, Math.min(0.5, before.practical));
  return stake ?? USUAL_STAKE * 4 * nearestEven * (1 - nearestEven);
}

/**
 * From 0 to 1, which is for best moves only. Nothing if none of the moves could be judged. What was
 * lost is set against what was at stake, since a mean over the moves would flatter whoever was
 * routed, or met no resistance. Every blunder counts alike, so that no one move decides the figure.
 */
export function accuracyOf(moves: readonly JudgedMove[]): number | undefined {
  const judged = moves.filter(({ loss }) => loss !== undefined);
  if (judged.length === 0) return undefined;
  const lost = judged.reduce((sum, { loss }) => sum + Math.min(loss!, BLUNDER), 0);
  const atStake = judged.reduce((sum, move) => sum + stakeOf(move), 0);
  return lost === 0 ? 1 : atStake / (atStake + 2 * lost);
}

export function movesBy<Judged extends { seat: PlayerID }>(
  side: readonly PlayerID[],
  moves: readonly Judged[],
): Judged[] {
  return moves.filter(({ seat }) => side.includes(seat));
}

function roundsOf<Judged extends JudgedMove>(moves: readonly Judged[]): Judged[][] {
  const rounds: Judged[][] = [[]];
  for (const move of moves) {
    rounds.at(-1)!.push(move);
    if (move.endsRound) rounds.push([]);
  }
  return rounds;
}

const costliestFirst = (one: JudgedMove, other: JudgedMove): number => other.loss! - one.loss!;

/** A side's faults in a round after which it never stood as well again. */
function lastingFaults<Judged extends JudgedMove>(
  side: number,
  sides: readonly PlayerID[][],
  round: Judged[],
): Judged[] {
  return movesBy(sides[side], round).filter(
    (move) =>
      faultOf(move.loss) &&
      round
        .slice(round.indexOf(move))
        .every((later) => chanceOfSide(side, sides, later.seat, later) < move.before.practical),
  );
}

/** Of a round's lasting faults, the one that left the side behind for good, or else the costliest. */
function losingMove<Judged extends JudgedMove>(faults: Judged[], even: number): Judged | undefined {
  const crossing = faults.findLast(
    (move) => move.before.practical >= even && move.practical < even,
  );
  return crossing ?? faults.toSorted(costliestFirst).at(0);
}

const bestOf = (move?: JudgedMove): string => JSON.stringify(move?.before.best);

/** Of one side's faults in a row that all miss the same move, only the worst. */
function withoutRepeats<Judged extends JudgedMove>(moves: readonly Judged[]): Judged[] {
  const worst: Judged[] = [];
  moves.forEach((move, index) => {
    if (!faultOf(move.loss)) return;
    const previous = moves[index - 1];
    if (!faultOf(previous?.loss) || bestOf(previous) !== bestOf(move)) worst.push(move);
    else if (move.loss! > worst.at(-1)!.loss!) worst.splice(-1, 1, move);
  });
  return worst;
}

/**
 * Each side's few moves that mattered most, in the order of play: the move that lost each round, then
 * mistakes that were never made good, then other mistakes. Inaccuracies count only if they lasted, or
 * as a side's worst move. A side of bots gets one, since nobody is there to learn from more.
 */
export function turningPointsOf<Judged extends JudgedMove>(
  moves: readonly Judged[],
  sides: readonly PlayerID[][],
  isBot: (seat: PlayerID) => boolean,
): Judged[] {
  const hasPeople = !sides.flat().every(isBot);
  const chosen = sides.flatMap((seats, side) => {
    const lasting = roundsOf(moves).map((round) => lastingFaults(side, sides, round));
    const losing = lasting.flatMap((faults) => losingMove(faults, 1 / sides.length) ?? []);
    const faults = withoutRepeats(movesBy(seats, moves)).sort(costliestFirst);
    const neverMadeGood = lasting.flat().sort(costliestFirst);
    const mistakes = [...neverMadeGood, ...faults].filter(
      ({ loss }) => faultOf(loss) !== 'inaccuracy',
    );
    const most = hasPeople && seats.every(isBot) ? 1 : TURNING_POINTS_A_SIDE;
    const ranked = new Set([...losing, ...mistakes, ...neverMadeGood, ...faults.slice(0, 1)]);
    return [...ranked].slice(0, Math.max(most, losing.length));
  });
  return moves.filter((move) => chosen.includes(move));
}
