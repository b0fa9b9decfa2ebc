import type { VNode } from 'preact';
import { useGame } from '../games/context';
import type { Session } from '../session/session';
import { Button } from '../ui/Button';
import { reviewPath, type ReviewSource } from '../ui/paths';
import { text } from './text';

/** Leads to the review of a match, once its end has been shown, if its game has a review. */
export function ReviewLink({ session, of }: { session: Session; of: ReviewSource }): VNode | null {
  const { card, view } = useGame();
  const hasMoves = session.history.steps.value.some(({ move }) => move);
  if (!view.loadReview || !session.cursor.over.value || !hasMoves) return null;
  return <Button look="small" label={text().review} href={reviewPath(card.name, of)} />;
}
