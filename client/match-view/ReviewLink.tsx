import type { VNode } from 'preact';
import { useGame } from '../games/context';
import type { Session } from '../session/session';
import { reviewPath, type ReviewSource } from '../ui/paths';
import { text } from './text';

/** Leads to the review of a match, if its game has one. The caller sees to it that play is over. */
export function ReviewLink({ session, of }: { session: Session; of: ReviewSource }): VNode | null {
  const { card, view } = useGame();
  if (!view.loadReview || !session.history.steps.value.some(({ move }) => move)) return null;
  return (
    <a class="button small" href={reviewPath(card.name, of)}>
      {text().review}
    </a>
  );
}
