/**
 * `tavolo/analysis`: the best move and the chances in a position, and the review of a whole match.
 *
 *     const { best, chance } = analyse('ringo', client.getState());
 *     const { moves, turningPoints, sides } = review(record);
 */

import type { PlayerID } from 'boardgame.io';
import type { Analyst } from './analyst';
import { carromAnalyst } from './carrom/analysis';
import { accuracyOf, movesBy, turningPointsOf } from './grades';
import { Reviewer, type Analysis, type FinalAnalysis, type MoveReview } from './reviewer';
import { ringoAnalyst } from './ringo/analysis';
import { sidesOf, type Move, type Position } from './traits';

export type { Analysis, FinalAnalysis, MoveReview };

const ANALYSTS = { ringo: ringoAnalyst, carrom: carromAnalyst };

/** What a game's evaluation holds, for a name that is known when compiling. */
type EvaluationOf<Name extends string> = ReturnType<
  (Name extends keyof typeof ANALYSTS ? (typeof ANALYSTS)[Name] : Analyst)['evaluate']
>;

/** What a review reads of a record, such as the site downloads and the host serves. */
export interface ReviewedRecord {
  game: string;
  players?: readonly { bot?: number }[];
  steps: readonly (Position & { move?: Move })[];
}

export interface ReviewedMove extends MoveReview {
  /** The index in the record of the step that the move led to. */
  step: number;
}

export interface SideReview {
  seats: PlayerID[];
  /** From 0 to 1. Absent if the side made no move that could be judged. */
  accuracy?: number;
  /** The game's own figures, such as Carrom's `strokes`, `pots` and `longestRun`. */
  tally: Record<string, number>;
}

export interface Review {
  moves: ReviewedMove[];
  /** The few of `moves` that cost most, in the order of play. */
  turningPoints: ReviewedMove[];
  sides: SideReview[];
}

function analystOf(gameName: string): Analyst {
  if (typeof gameName !== 'string') {
    throw new TypeError('A game is given by its name, such as "ringo"');
  }
  if (Object.hasOwn(ANALYSTS, gameName)) return ANALYSTS[gameName as keyof typeof ANALYSTS];
  const games = Object.keys(ANALYSTS).join(', ');
  throw new RangeError(`There is no analysis of "${gameName}": the games are ${games}`);
}

function isRecord(record: Partial<ReviewedRecord> | undefined): boolean {
  const hasStart = Array.isArray(record?.steps) && Boolean(record.steps[0]?.ctx);
  return typeof record?.game === 'string' && hasStart;
}

/** For reviewing a match a move at a time, as the site does in a Web Worker. */
export function createReviewer(gameName: string): Reviewer {
  return new Reviewer(analystOf(gameName));
}

/** The best move, and the mover's expected result. The same position gives the same answer. */
export function analyse<Name extends string>(
  gameName: Name,
  position: Position,
): Analysis<EvaluationOf<Name>> | FinalAnalysis {
  return createReviewer(gameName).analyse(position) as Analysis<EvaluationOf<Name>> | FinalAnalysis;
}

/** Judges every move of a record, finished or not. */
export function review(record: ReviewedRecord): Review {
  if (!isRecord(record)) {
    throw new TypeError('A record is { game, steps }, whose first step is a { G, ctx }');
  }
  const { game, players, steps } = record;
  const analyst = analystOf(game);
  const reviewer = new Reviewer(analyst);
  // All are checked first, so that a fault near the end is not found only after seconds of work.
  for (const [index, step] of steps.entries()) reviewer.check(step, `step ${index}`);
  const moves = steps.flatMap((to, step): ReviewedMove[] => {
    // Only the start, and an ending that the table made, such as a resignation, have no move.
    if (step === 0 || (!to.move && to.ctx.gameover !== undefined)) return [];
    return [{ ...reviewer.judge(steps[step - 1], to, `step ${step}`), step }];
  });

  const sides = sidesOf(analyst.game, {
    G: steps[0].G,
    ctx: { numPlayers: steps[0].ctx.numPlayers ?? 2 },
  });
  const isBot = (seat: PlayerID): boolean => players?.[Number(seat)]?.bot !== undefined;
  return {
    moves,
    turningPoints: turningPointsOf(moves, sides, isBot),
    sides: sides.map((seats) => {
      const own = movesBy(seats, moves);
      const tally = analyst.tally?.(own.map(({ comment }) => comment)) ?? {};
      return { seats, accuracy: accuracyOf(own), tally };
    }),
  };
}
