import type { GameView } from '../../games/contract';
import type { ReviewView } from '../../games/review';
import type { ReviewSession } from '../../session/review-session';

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
