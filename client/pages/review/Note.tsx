/** What the review says of the step on the screen. */
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { faultOf } from '../../../games/grades';
import { readOutcome } from '../../../games/outcome';
import { useGame } from '../../games/context';
import { nameOf } from '../../match-view/names';
import { resultHeadline, tableReason } from '../../match-view/result';
import type { HistoryStep } from '../../session/history';
import { isSolved, type Attempt } from '../../session/review-session';
import { Icon } from '../../ui/Icon';
import { WithNames } from '../../ui/WithNames';
import { IdeaLinks } from './IdeaLinks';
import { marksOf, moveLabel, reviewShown, type ReviewProps } from './parts';
import { text } from './text';

interface WordsProps extends ReviewProps {
  headline: ComponentChildren;
  tone?: 'good' | 'bad';
  /** The mover's chance after a move at fault. */
  after?: number;
  children?: ComponentChildren;
}

/** A headline with the evaluation beside it, and a sentence. */
function Words({ session, reviewView, headline, tone, after, children }: WordsProps): VNode {
  const evaluation = session.evaluation.value;
  const { G } = session.cursor.value.step.value;
  return (
    <>
      <p class="review-headline">
        <strong data-tone={tone}>{headline}</strong>{' '}
        {evaluation && <span class="soft">{reviewView.describe(evaluation, G, after)}</span>}
      </p>
      <p>{children}</p>
    </>
  );
}

/** Moves that follow the screen's step of the match, with the one that is on the board marked. */
function Moves({ session, steps }: Pick<ReviewProps, 'session'> & { steps: HistoryStep[] }): VNode {
  const { view } = useGame();
  const before = [session.steps[session.index.value], ...steps];
  const shown = session.cursor.value.step.value;
  return (
    <span class="review-moves" translate={false}>
      {steps.map((step, index) => (
        <span key={index} aria-current={step === shown}>
          {view.notate(step, before[index])}{' '}
        </span>
      ))}
    </span>
  );
}

function MoveWords(props: ReviewProps): VNode {
  const { session, reviewView } = props;
  const { view } = useGame();
  const index = session.index.value;
  const [from, to] = session.steps.slice(index, index + 2);
  const judged = session.move.value;
  const fault = faultOf(judged?.loss);
  const grade = fault ?? (judged?.grade === 'best' ? 'best' : undefined);
  const label = moveLabel(view, session, index);
  // The turning points are both sides', and a beginner takes an unnamed mistake for their own.
  const culprit = fault && judged?.seat;
  const isUnclear = culprit !== undefined && session.mySeats.join() !== culprit;
  return (
    <Words
      {...props}
      headline={grade ? `${label} · ${text().grades[grade]}` : label}
      tone={grade && (fault ? 'bad' : 'good')}
      after={fault && judged?.practical}
    >
      {isUnclear && <WithNames text={`${text().playedBy(nameOf(session, culprit))} `} />}
      <WithNames
        text={
          (judged && reviewView.explain(judged, from.G, marksOf(session))) ??
          view.narrate(to, true, undefined, from)
        }
      />
    </Words>
  );
}

function ResultWords(props: ReviewProps): VNode {
  const { session } = props;
  const { view } = useGame();
  const { G, ctx } = session.steps.at(-1)!;
  const outcome = readOutcome(ctx, view.game);
  const why = outcome && (tableReason(session, outcome) ?? view.explain(outcome, G));
  const found = session.isJudged.value
    ? text().found(session.turningPoints.value.length)
    : text().analysing;
  return (
    <Words
      {...props}
      headline={<WithNames text={outcome ? resultHeadline(session, outcome) : text().soFar} />}
    >
      <WithNames text={why ? `${why.replace(/\.$/, '')}. ${found}` : found} />
    </Words>
  );
}

function SideLineWords({ steps, ...props }: ReviewProps & { steps: HistoryStep[] }): VNode {
  const { view } = useGame();
  const { G, ctx } = props.session.cursor.value.step.value;
  const outcome = readOutcome(ctx, view.game);
  return (
    <Words {...props} headline={text().sideLine}>
      <Moves session={props.session} steps={steps} /> {outcome && view.explain(outcome, G)}
    </Words>
  );
}

function AttemptWords({ attempt, ...props }: ReviewProps & { attempt: Attempt }): VNode {
  const { session, reviewView } = props;
  const { view } = useGame();
  const from = session.steps[session.index.value];
  const { step, playout } = session.cursor.value;
  const { move, verdict } = attempt;
  if (!move) {
    return (
      <Words {...props} headline={text().yourTry}>
        {reviewView.challenge(from.G)}
      </Words>
    );
  }
  if (!verdict || playout.value) return <Words {...props} headline={text().checking} />;
  const solved = isSolved(attempt);
  const praise = verdict.grade === 'best' ? text().foundBest : text().foundGood;
  return (
    <Words {...props} headline={solved ? praise : text().notYet} tone={solved ? 'good' : 'bad'}>
      {reviewView.explain(verdict, from.G, marksOf(session)) ??
        view.narrate(step.value, true, undefined, from)}
    </Words>
  );
}

function wordsFor(props: ReviewProps): VNode {
  const { session } = props;
  const attempt = session.attempt.value;
  const sideLine = session.sideLine.value;
  if (attempt) return <AttemptWords {...props} attempt={attempt} />;
  if (sideLine) return <SideLineWords {...props} steps={sideLine} />;
  const hasMove = session.steps.at(session.index.value + 1)?.move;
  return hasMove ? <MoveWords {...props} /> : <ResultWords {...props} />;
}

/** The better move and what follows it, as a button that plays them out. */
function BetterLine({ session, reviewView }: ReviewProps): VNode | null {
  const judged = session.move.value;
  const steps = useMemo(() => judged && session.stepsAfter(judged.from, judged.line), [judged]);
  if (!judged || !steps?.length || session.sideLine.value) return null;
  return (
    <button
      type="button"
      class="button quiet review-line"
      onClick={({ currentTarget }) => {
        // The button goes away, so the keyboard moves to the one that steps on through the line.
        currentTarget
          .closest('main')
          ?.querySelector<HTMLElement>('.review-actions > :last-child')
          ?.focus();
        session.showLine(judged.line);
      }}
    >
      <Icon name="eye" />
      <span class="truncate">
        {reviewView.lineLabel?.() ?? (
          <>
            {text().better} <Moves session={session} steps={steps} />
          </>
        )}
      </span>
    </button>
  );
}

/** The idea that the move on the screen overlooked, and where to learn and practise it. */
function IdeaOfMove({ session, reviewView }: ReviewProps): VNode | null {
  const review = reviewShown(session);
  const idea = review?.idea ? reviewView.idea?.(review.idea, review) : undefined;
  return idea ? <IdeaLinks idea={idea} /> : null;
}

/** A `notice` of the board's comes before all else. */
export function Note({ notice, ...props }: ReviewProps & { notice?: string }): VNode {
  const failure = props.session.failed.value && <p class="error">{text().failed}</p>;
  return (
    <div class="review-note">
      <div role="status">{notice ?? (failure || wordsFor(props))}</div>
      <IdeaOfMove {...props} />
      <BetterLine {...props} />
    </div>
  );
}
