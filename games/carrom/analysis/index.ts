/** Carrom's part in a review. It takes both sides for club players, whoever they are. */

import type { Analyst, Effort, Evaluation, Judgement, PlayedMove } from '../../analyst';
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
import { sideOf } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';
import {
  boardResult,
  chanceAfter,
  CLUB_ERROR,
  countedChance,
  endsBoard,
  prospectsOf,
} from './chance';
import { findCorrections } from './correction';
import { tally, type CarromComment, type Miss } from './tally';

export interface CarromEvaluation extends Evaluation {
  /** How often a club player pots with the best stroke. Absent for a placing. */
  potRate?: number;
}

/** The level whose budget each effort has. */
const BUDGET = { full: 5, review: 4, line: 3 } as const satisfies Record<Effort, number>;

/** A shot is the wrong one if it pots less than this share as often as the best. */
const SOUND_SHARE = 0.4;
/** Below this rate, the best stroke is no pot that anybody should count on. */
const LIKELY_POT = 0.3;
/** The least loss for missing a sure pot: it is a mistake even if the board is decided. */
const MISSED_POT = 0.1;

function bestMove(G: CarromState, effort: Effort): Move {
  const random = seededRandom(0);
  if (G.placings.length > 0 || G.breakTries > 0) {
    return carromStrategy({ G } as never, { level: 4, random, steady: true });
  }
  const settings = { ...LEVEL_SETTINGS[BUDGET[effort]], aimError: CLUB_ERROR };
  return { name: 'strike', args: [steadyStroke(G, findBestStroke(G, settings, random))] };
}

function evaluate(G: CarromState, effort: Effort): CarromEvaluation {
  const seat = seatToMove(G);
  const best = bestMove(G, effort);
  const prospects =
    best.name === 'strike'
      ? prospectsOf(G, best.args[0] as Stroke)
      : { chance: countedChance(G, sideOf(seat)) };
  return { seat: `${seat}`, best, ...prospects };
}

function explainMiss(G: CarromState, played: Stroke, bestRate: number): Miss {
  const shots = findCorrections(G, played).map((correction) => ({
    correction,
    potRate: prospectsOf(G, correction.stroke).potRate,
  }));
  const hadEasyPot = bestRate >= LIKELY_POT;
  const sound = shots.find(({ potRate }) => !hadEasyPot || potRate >= SOUND_SHARE * bestRate);
  if (sound) return { fault: 'hand', correction: sound.correction };
  if (!hadEasyPot) return { fault: 'none' };
  return shots.length > 0 ? { fault: 'choice', ...shots[0] } : { fault: 'choice' };
}

function judge(
  { G, move, next }: PlayedMove<CarromState>,
  evaluationOf: (G: CarromState) => CarromEvaluation,
): Judgement<CarromComment> {
  const before = evaluationOf(G);
  function chanceInPlay(): number {
    const { seat, chance } = evaluationOf(next);
    return sideOf(Number(seat)) === sideOf(Number(before.seat)) ? chance : 1 - chance;
  }
  const chance = boardResult(G, next) ?? chanceInPlay();
  if (move.name !== 'strike') return { chance, comment: { kind: 'placing' } };
  if (isPot(next)) return { chance, loss: 0, comment: { kind: 'pot', endsBoard: endsBoard(next) } };
  if (G.breakTries > 0) return { chance, comment: { kind: 'break' } };

  const { potRate = 0 } = before;
  const miss = explainMiss(G, move.args[0] as Stroke, potRate);
  const loss = Math.max(before.chance - chanceAfter(G, next), MISSED_POT * potRate);
  const strikerFell = next.last?.move === 'strike' && next.last.fell.includes('striker');
  return { chance, loss, comment: { kind: 'miss', strikerFell, ...miss } };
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
