import type { GameView } from '../../games/contract';
import type { ReviewSession } from '../../session/review-session';

/** The match's move from a step, with the number that the move list gives it: "12. c3-c2". */
export function moveLabel(view: GameView, { steps }: ReviewSession, from: number): string {
  const step = steps[from + 1];
  return `${view.numberOf?.(step) ?? from + 1}. ${view.notate(step, steps[from])}`;
}
