/** What Carrom's analysis found, in words. */
import type { CarromEvaluation } from '../../../../games/carrom/analysis';
import { type CarromComment, type Miss, tally } from '../../../../games/carrom/analysis/tally';
import { colourOf } from '../../../../games/carrom/board';
import { otherColour } from '../../../../games/carrom/geometry';
import type { CarromState } from '../../../../games/carrom/state';
import type { Stroke } from '../../../../games/carrom/striker';
import { faultOf } from '../../../../games/grades';
import type { MoveReview } from '../../../../games/reviewer';
import { chanceAhead, type ReviewView } from '../../review';
import { phrases } from '../text/phrases';
import { ReviewBoard } from './ReviewBoard';
import { text } from './text';

type StrokeReview = MoveReview<CarromEvaluation, CarromComment>;

export function describe(
  { seat, chance }: CarromEvaluation,
  G: CarromState,
  after?: number,
): string {
  const colour = colourOf(G, Number(seat));
  const ahead = chance >= 0.5 ? colour : otherColour(colour);
  return `${phrases().colours[ahead]} ${chanceAhead(chance, after)}`;
}

/** Two strokes within so many millimetres look as if they start from one place. */
const SAME_PLACE = 10;

const inTen = (rate = 0): number => Math.round(10 * rate);

function explainMiss(comment: Miss, { before, loss }: StrokeReview): string {
  if (comment.fault === 'none') return text().nothingOn;
  const best = inTen(before.potRate);
  if (!comment.correction) return text().noShot(best);
  const { degrees, power } = comment.correction;
  const aim = degrees === 0 ? [] : [text().aim(degrees)];
  const errors = power ? [...aim, text().power[power]] : aim;
  if (comment.fault === 'choice') return text().hardShot(errors, inTen(comment.potRate), best);
  // The error is measured from the stroke's own place, and the green line may lie on its other side.
  // That line is drawn only for a stroke at fault.
  const apart = Math.abs(comment.correction.stroke.x - (before.best.args[0] as Stroke).x);
  const hand = text().hand(errors);
  return faultOf(loss) && apart > SAME_PLACE ? `${hand} ${text().bestElsewhere}` : hand;
}

export function explain(move: StrokeReview): string | undefined {
  const { comment } = move;
  if (comment.kind !== 'miss') return undefined;
  const why = explainMiss(comment, move);
  return comment.strikerFell ? `${text().strikerFell} ${why}` : why;
}

export function summarise(moves: StrokeReview[]): string {
  const { pots, strokes, longestRun } = tally(moves.map(({ comment }) => comment));
  return text().tally(pots, strokes, longestRun);
}

export const reviewView: ReviewView<CarromState> = {
  Board: ReviewBoard,
  describe,
  explain,
  challenge: () => text().challenge,
  lineLabel: () => text().watchBest,
  summarise,
};
