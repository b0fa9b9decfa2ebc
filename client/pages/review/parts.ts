import { faultOf } from '../../../games/grades';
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

/** What is drawn on the board. A try that failed is drawn as the match's move is, without the answer. */
export function marksOf(session: ReviewSession): ReviewMarks {
  if (session.cursor.value.playout.value) return {};
  const attempt = session.attempt.value;
  if (attempt?.verdict && !isSolved(attempt)) {
    return { played: attempt.move, atFault: true, comment: attempt.verdict.comment };
  }
  if (session.sideLine.value) return { better: session.evaluation.value?.best };
  const judged = session.move.value;
  const atFault = faultOf(judged?.loss) !== undefined;
  const played = session.steps.at(session.index.value + 1)?.move;
  const better = atFault ? judged?.before.best : undefined;
  return { played, atFault, better, comment: judged?.comment };
}
