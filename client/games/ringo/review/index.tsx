/** What Ringo's analysis found, on the board and in words. */
import type { VNode } from 'preact';
import { accuracyOf } from '../../../../games/grades';
import type { MoveReview } from '../../../../games/reviewer';
import type { RingoComment } from '../../../../games/ringo/analysis';
import type { RingoEvaluation } from '../../../../games/ringo/analysis/evaluate';
import { IDEAS } from '../../../../games/ringo/analysis/ideas';
import { findMove, type RingoState } from '../../../../games/ringo/match';
import { opponent, type Side } from '../../../../games/ringo/rules';
import type { Move } from '../../../../games/traits';
import { lessonPath, puzzlePath } from '../../practice/links';
import {
  chanceAhead,
  type Idea,
  type ReviewBoardProps,
  type ReviewMarks,
  type ReviewView,
} from '../../review';
import { Hint } from '../drawing/Marks';
import { VIEW_BOX } from '../geometry';
import { RingoBoard } from '../RingoBoard';
import { ideaName, ReasonMarks, sayWhy } from './ideas';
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

/** The board of a match, with arrows for the move played and for a better one, and the idea's marks. */
function ReviewBoard({ marks, ...props }: ReviewBoardProps<RingoState>): VNode {
  const { G } = props.position;
  const reason = (marks.comment as RingoComment | undefined)?.reason;
  return (
    <div class="ringo-review">
      <RingoBoard {...props}>
        <svg viewBox={VIEW_BOX} aria-hidden="true">
          {reason && (
            <ReasonMarks
              reason={reason}
              rings={G.options.rings}
              showsAnswer={Boolean(marks.better)}
            />
          )}
          <Arrow G={G} move={marks.played} kind={marks.atFault ? 'fault' : 'played'} />
          <Arrow G={G} move={marks.better} kind="better" />
        </svg>
      </RingoBoard>
    </div>
  );
}

export function describe(
  { practical, proof }: RingoEvaluation,
  { board }: RingoState,
  after?: number,
): string {
  if (proof) return text().winsIn(proof.winner, proof.moves);
  return text().ahead(
    practical >= 0.5 ? board.toMove : opponent(board.toMove),
    chanceAhead(practical, after),
  );
}

/** What the move came to, if that is certain. */
function resultOf(comment: RingoComment, mover: Side, showsAnswer: boolean): string | undefined {
  const { better, reply, proof } = comment;
  if (!proof) return reply ? undefined : text().draws;
  if (proof.winner !== mover) return text().allowsWin(proof.winner, proof.moves);
  return showsAnswer ? text().missedWin(better, proof.moves) : text().hiddenWin(proof.moves);
}

export function explain(
  { comment }: MoveReview<RingoEvaluation, RingoComment | undefined>,
  { board }: RingoState,
  marks: ReviewMarks,
): string | undefined {
  if (!comment) return undefined;
  const { reason, reply, proof } = comment;
  const showsAnswer = marks.better !== undefined;
  const result = resultOf(comment, board.toMove, showsAnswer);
  // A win in one needs no more words, and a hidden win says all that may be said.
  const isPlain = proof?.moves === 1 || (reason?.fault === 'misses' && !showsAnswer);
  if (result && (!reason || isPlain)) return result;
  const why = reason ? sayWhy(reason, showsAnswer) : text().answer(reply!);
  return result ? `${why} ${result}` : why;
}

function idea(id: string): Idea | undefined {
  const known = IDEAS.find((each) => each === id);
  if (!known) return undefined;
  return {
    name: ideaName(known),
    lesson: lessonPath('ringo', id),
    practice: puzzlePath('ringo', { theme: id }),
  };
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
  idea,
  challenge: ({ board }) => text().challenge(board.toMove),
  summarise,
};
