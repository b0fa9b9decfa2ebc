import { faultOf } from '../../../games/grades';
import type { MoveReview } from '../../../games/reviewer';
import type { GameView } from '../../games/contract';
import type { ReviewMarks, ReviewView } from '../../games/review';
import { isSolved, type ReviewSession } from '../../session/review-session';

/** What each part of the review's screen is given. */
export interface ReviewProps {
  session: ReviewSession;
  reviewView: ReviewView<unknown>;
}

/** The match's move from a step, numbered as the move list does it: "Leg 2 · 12. c3-c2". */
export function moveLabel(view: GameView, { steps }: ReviewSession, from: number): string {
  const step = steps[from + 1];
  const part = view.parts?.nameOf(steps[from].G);
  const partStart = part ? steps.findIndex(({ G }) => view.parts?.nameOf(G) === part) : 0;
  const move = `${view.numberOf?.(step) ?? from - partStart + 1}. ${view.notate(step, steps[from])}`;
  return part ? `${part} · ${move}` : move;
}

/** The judged move whose position is on the board: the match's, or a try that failed. */
export function reviewShown(session: ReviewSession): MoveReview | undefined {
  if (session.cursor.value.playout.value) return undefined;
  if (!session.sideLine.value) return session.move.value;
  const attempt = session.attempt.value;
  return attempt && !isSolved(attempt) ? attempt.verdict : undefined;
}

/** A try that failed is drawn as the match's move is, but without the answer. */
export function marksOf(session: ReviewSession): ReviewMarks {
  if (session.cursor.value.playout.value) return {};
  const review = reviewShown(session);
  if (review) {
    const atFault = faultOf(review.loss) !== undefined;
    const better = atFault && !session.attempt.value ? review.before.best : undefined;
    return { played: review.move, atFault, better, comment: review.comment };
  }
  if (session.sideLine.value) return { better: session.evaluation.value?.best };
  return { played: session.steps.at(session.index.value + 1)?.move };
}
