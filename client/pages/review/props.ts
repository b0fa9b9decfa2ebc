import type { ReviewView } from '../../games/review';
import type { ReviewSession } from '../../session/review-session';

/** What each part of the review's screen is given. */
export interface ReviewProps {
  session: ReviewSession;
  reviewView: ReviewView<unknown>;
}
