import type { VNode } from 'preact';
import { readOutcome } from '../../games/outcome';
import type { Step } from '../../protocol/record';
import { Banner } from '../games/Banner';
import { useGame } from '../games/context';
import type { Session } from '../session/session';
import { isCelebrated, resultHeadline } from './result';
import { pageVisible } from './screen';

/** Celebrates a won match of any game. A loser gets only the result, beside what to do next. */
export function WinBanner({ session, steps }: { session: Session; steps: () => Step[] }): VNode {
  const { view } = useGame();
  const outcome = readOutcome(session.cursor.step.value.ctx, session.game);
  // A win that comes while the page is hidden waits to be seen.
  const announce = () =>
    outcome && pageVisible.value && isCelebrated(session, outcome)
      ? { title: resultHeadline(session, outcome), detail: view.praise?.(steps()), festive: true }
      : undefined;
  return <Banner occasion={outcome && 'match'} announce={announce} />;
}
