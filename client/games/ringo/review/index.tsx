/** What Ringo's analysis found, on the board and in words. */
import type { VNode } from 'preact';
import { accuracyOf } from '../../../../games/grades';
import type { MoveReview } from '../../../../games/reviewer';
import type { RingoComment } from '../../../../games/ringo/analysis';
import type { RingoEvaluation } from '../../../../games/ringo/analysis/evaluate';
import { findMove, type RingoState } from '../../../../games/ringo/match';
import { opponent } from '../../../../games/ringo/rules';
import type { Move } from '../../../../games/traits';
import { chanceAhead, type ReviewBoardProps, type ReviewView } from '../../review';
import { Hint } from '../drawing/Marks';
import { VIEW_BOX } from '../geometry';
import { RingoBoard } from '../RingoBoard';
import './review.css';
import { text } from './text';

function Arrow({ G, move, kind }: { G: RingoState; move?: Move; kind: string }): VNode | null {
  const found = move && findMove(G, move.args[0], move.args[1]);
  if (!found || 'code' in found) return null;
  return (
    <g data-arrow={kind}>
      <Hint move={found} rings={G.options.rings} />
    </g>
  );
}

/** The board of a match, with arrows for the move played and for a better one. */
function ReviewBoard({ marks, ...props }: ReviewBoardProps<RingoState>): VNode {
  const { G } = props.position;
  return (
    <div class="ringo-review">
      <RingoBoard {...props}>
        <svg viewBox={VIEW_BOX} aria-hidden="true">
          <Arrow G={G} move={marks.played} kind={marks.atFault ? 'fault' : 'played'} />
          <Arrow G={G} move={marks.better} kind="better" />
        </svg>
      </RingoBoard>
    </div>
  );
}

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

function summarise(moves: MoveReview[]): string {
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
