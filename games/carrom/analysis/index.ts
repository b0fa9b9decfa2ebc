/** Carrom's part in a review. A miss or a foul loses what the shooter's chance falls by. */

import type { Analyst, Chances, Effort, Evaluation, Judgement, PlayedMove } from '../../analyst';
import { faultOf } from '../../grades';
import { seededRandom } from '../../random';
import type { Move } from '../../traits';
import { seatToMove } from '../board';
import { LEVEL_SETTINGS } from '../bot/levels';
import { findBestStroke, steadyStroke } from '../bot/search';
import { carromStrategy } from '../bot/strategy';
import { Carrom } from '../game';
import type { Point } from '../geometry';
import { parseState } from '../parse-state';
import { isPot, place, strike } from '../play';
import { outcomeOf } from '../rulebook';
import type { CarromState, LastStroke } from '../state';
import type { Stroke } from '../striker';
import {
  boardResults,
  chancesOf,
  CLUB_ERROR,
  countedChances,
  endsBoard,
  shareOf,
  sideAt,
  triesOf,
} from './chance';
import { isOwn } from './correction';
import { findIdea, type OpenPot, openPot } from './ideas';
import { tally, type CarromComment } from './tally';

export interface CarromEvaluation extends Evaluation {
  bySide: number[];
  /** How often a club player pots with the best stroke. Absent for a placing. */
  potRate?: number;
}

/** The level whose budget each effort has. */
const BUDGET = { full: 5, review: 4, line: 3 } as const satisfies Record<Effort, number>;

function bestMove(G: CarromState, effort: Effort): Move {
  const random = seededRandom(0);
  if (G.placings.length > 0 || G.breakTries > 0) {
    return carromStrategy({ G } as never, { level: 4, random, steady: true });
  }
  const settings = { ...LEVEL_SETTINGS[BUDGET[effort]], aimError: CLUB_ERROR };
  return { name: 'strike', args: [steadyStroke(G, findBestStroke(G, settings, random))] };
}

function moversChances(G: CarromState, bySide: number[]): Chances & { bySide: number[] } {
  return { chance: bySide[sideAt(G, seatToMove(G))], bySide };
}

function evaluate(G: CarromState, effort: Effort): CarromEvaluation {
  const seat = `${seatToMove(G)}`;
  const best = bestMove(G, effort);
  if (best.name !== 'strike') return { seat, best, ...moversChances(G, countedChances(G)) };
  const tries = triesOf(G, best.args[0] as Stroke);
  return { seat, best, ...moversChances(G, chancesOf(G, tries)), potRate: shareOf(tries, isPot) };
}

function judge(
  { G, move, next }: PlayedMove<CarromState>,
  evaluationOf: (G: CarromState) => CarromEvaluation,
): Judgement<CarromComment> {
  const after = moversChances(G, boardResults(G, next) ?? evaluationOf(next).bySide);
  if (move.name !== 'strike') return { ...after, comment: { kind: 'no-stroke' } };
  const { fell } = next.last as LastStroke;
  const potted = !fell.includes('striker') && fell.some((kind) => isOwn(G, kind));
  if (G.breakTries > 0 && !isPot(next)) {
    return { ...after, comment: { kind: potted ? 'pot' : 'break' } };
  }

  function bestPotIn(state: CarromState): OpenPot | undefined {
    const { best, potRate } = evaluationOf(state);
    return potRate ? openPot(state, best.args[0] as Stroke, potRate) : undefined;
  }
  const before = evaluationOf(G);
  const findings = findIdea(G, next, bestPotIn);
  // The estimate looks one stroke ahead, which is too little to find fault with a clean pot.
  const isClean = isPot(next) && !findings.breach;
  const isBest = JSON.stringify(move) === JSON.stringify(before.best);
  const loss = isClean || isBest ? 0 : Math.max(0, before.chance - after.chance);
  const runsOn = isPot(next) && !endsBoard(next);
  return {
    ...after,
    loss,
    ...(faultOf(loss) && findings.idea && { idea: findings.idea }),
    comment: { kind: potted ? 'pot' : 'miss', runsOn, ...findings },
  };
}

export const carromAnalyst: Analyst<CarromState, CarromEvaluation, CarromComment> = {
  game: Carrom,
  moveNames: ['strike', 'place', 'leave'],
  parseState,
  outcomeOf,
  play: (G, { name, args: [argument] }) =>
    name === 'place' ? place(G, argument as Point) : strike(G, argument as Stroke),
  endsRound: endsBoard,
  evaluate,
  judge,
  lineLength: 3,
  tally,
};
