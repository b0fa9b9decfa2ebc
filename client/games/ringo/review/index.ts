/** What Ringo's analysis found, in words. */
import { accuracyOf } from '../../../../games/grades';
import type { MoveReview } from '../../../../games/reviewer';
import type { RingoComment } from '../../../../games/ringo/analysis';
import type { RingoEvaluation } from '../../../../games/ringo/analysis/evaluate';
import type { RingoState } from '../../../../games/ringo/match';
import { opponent } from '../../../../games/ringo/rules';
import { chanceAhead, type ReviewView } from '../../review';
import { ReviewBoard } from './ReviewBoard';
import { text } from './text';

export function describe(
  { chance, proof }: RingoEvaluation,
  { board }: RingoState,
  after?: number,
): string {
  if (proof) return text().winsIn(proof.winner, proof.moves);
  return text().ahead(
    chance >= 0.5 ? board.toMove : opponent(board.toMove),
    chanceAhead(chance, after),
  );
}

export function explain(
  { comment }: MoveReview<RingoEvaluation, RingoComment>,
  { board }: RingoState,
): string | undefined {
  if (!comment) return undefined;
  const { better, reason } = comment;
  const words = text();
  switch (reason.kind) {
    case 'missed-win':
      return words.missedWin(better, reason.moves);
    case 'allows-win':
      return words.allowsWin(opponent(board.toMove), reason.moves);
    case 'draws':
      return words.draws(better);
    case 'allows':
      return words.allows[reason.gain.kind](reason.reply, reason.gain.target);
    case 'missed':
      return words.missed[reason.gain.kind](better, reason.gain.target);
    case 'prevents':
    case 'weaker':
      return words[reason.kind](better, reason.reply);
  }
}

export function summarise(moves: MoveReview[]): string {
  const accuracy = accuracyOf(moves);
  return accuracy === undefined ? '' : text().accuracy(Math.round(100 * accuracy));
}

export const reviewView: ReviewView<RingoState> = {
  Board: ReviewBoard,
  explores: true,
  describe,
  explain,
  challenge: ({ board }) => text().challenge(board.toMove),
  summarise,
};
