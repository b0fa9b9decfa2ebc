import type { VNode } from 'preact';
import { faultOf } from '../../../games/grades';
import { text as matchText } from '../../match-view/text';
import { isSolved, type ReviewSession } from '../../session/review-session';
import { Button } from '../../ui/Button';
import { IconButton } from '../../ui/Icon';
import { focusBoard } from '../../ui/keyboard';
import type { ReviewProps } from './parts';
import { text } from './text';

export interface Action {
  label: string;
  /** Absent while there is nothing to do. */
  run?: () => void;
}

/** Leads to another turning point or, where there is none, to the first move. */
function onwardFrom(session: ReviewSession): Action {
  if (!session.isJudged.value) {
    return { label: text().progress(session.moves.value.length, session.moveCount) };
  }
  const index = session.index.value;
  const others = session.turningPoints.value.filter(({ from }) => from !== index);
  if (others.length === 0) return { label: text().fromStart, run: () => session.goTo(0) };
  const label = others.some(({ from }) => from > index) ? text().nextPoint : text().firstPoint;
  return { label, run: () => session.nextTurningPoint() };
}

/** The two things that make most sense here, the likelier one last. */
function actionsFor(session: ReviewSession, onward: Action): [Action | undefined, Action] {
  const attempt = session.attempt.value;
  const leaveLine = { label: matchText().backToGame, run: () => session.goTo(session.index.value) };
  const tryAgain = {
    label: text().tryAgain,
    run: () => {
      session.tryAgain();
      focusBoard(document.querySelector('.review-board'));
    },
  };

  if (session.failed.value)
    return [undefined, { label: text().restart, run: () => location.reload() }];
  if (attempt && isSolved(attempt)) return [leaveLine, onward];
  if (attempt) {
    const answer = { ...leaveLine, label: text().showAnswer };
    return [answer, { ...tryAgain, run: attempt.move && tryAgain.run }];
  }
  if (session.sideLine.value) return [undefined, leaveLine];
  return [faultOf(session.move.value?.loss) && tryAgain, onward];
}

/** One element whatever its action, so that it keeps the keyboard's focus. */
function buttonFor(action: Action | undefined, look?: string): VNode {
  const { label, run } = action ?? {};
  return <Button look={look} label={label} hidden={!action} aria-disabled={!run} onClick={run} />;
}

/** `onward` is where the main button leads, if not to the next turning point. */
export function Actions({ session, onward }: ReviewProps & { onward?: Action }): VNode {
  const { index, lookingBack } = session.cursor.value;
  const [other, main] = actionsFor(session, onward ?? onwardFrom(session));
  const hasNext = lookingBack.value || (session.sideLine.value && session.evaluation.value);
  return (
    <div class="review-actions row">
      <IconButton
        icon="back"
        label={matchText().previous}
        disabled={index.value === 0}
        onClick={() => session.back()}
      />
      {buttonFor(other)}
      {buttonFor(main, 'primary')}
      <IconButton
        icon="forward"
        label={matchText().next}
        disabled={!hasNext}
        onClick={() => session.forward()}
      />
    </div>
  );
}
