/** The part of Learn that comes from the player's own games. It reviews those that they have not. */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { GameView } from '../../games/contract';
import { ActivityCard } from '../../games/practice/ActivityCard';
import type { ReviewView } from '../../games/review';
import { Icon } from '../../ui/Icon';
import { useLoaded } from '../../ui/use-loaded';
import { IdeaLinks } from './IdeaLinks';
import { findMatch } from './load';
import {
  commonestMistake,
  missedChancePath,
  missedChances,
  recentGames,
  unreviewed,
} from './recent-mistakes';
import { startReview } from './start-review';
import { text } from './text';

/** Fewer games show no habit. */
const FEWEST_GAMES = 3;

interface Recent {
  ids: string[];
  reviewView: ReviewView<unknown>;
}

async function loadRecent(view: GameView): Promise<Recent | undefined> {
  const ids = await recentGames(view.game.name);
  if (!view.loadReview || ids.length < FEWEST_GAMES) return undefined;
  return { ids, reviewView: await view.loadReview() };
}

/** Reviews the games one after another, and gives the number that are left. */
function useReviews(view: GameView, ids: string[]): number {
  const [left, setLeft] = useState(() => unreviewed(view.game.name, ids));
  useEffect(() => {
    const leaving = new AbortController();
    async function reviewFirst(): Promise<void> {
      const found = await findMatch(view, { saved: left[0] });
      if (leaving.signal.aborted) return;
      if ('record' in found) {
        const session = startReview(view.game, found);
        leaving.signal.addEventListener('abort', () => session.stop());
        await session.finished;
      }
      setLeft(left.slice(1));
    }
    if (left.length > 0) void reviewFirst();
    return () => leaving.abort();
  }, [left]);
  return left.length;
}

function Findings({ view, ids, reviewView }: Recent & { view: GameView }): VNode {
  const left = useReviews(view, ids);
  if (left > 0)
    return <p class="soft">{text().reviewingGames(ids.length - left + 1, ids.length)}</p>;
  const { name } = view.game;
  const reviewed = ids.length - unreviewed(name, ids).length;
  const commonest = commonestMistake(name, ids);
  const idea = commonest && reviewView.idea?.(commonest.idea);
  const chances = missedChances(name, ids);
  return (
    <div class="learn-activities">
      {idea && (
        <section class="commonest-mistake card">
          <h2>{text().commonest}</h2>
          <IdeaLinks idea={idea} />
          <p class="soft">{text().howOften(commonest.times, commonest.outOf, reviewed)}</p>
        </section>
      )}
      {chances.length > 0 && (
        <ActivityCard
          href={missedChancePath(name, chances[0])}
          title={text().missedChances}
          about={text().toSolve(chances.length)}
          picture={<Icon name="again" />}
        />
      )}
    </div>
  );
}

export function Mistakes({ view }: { view: GameView }): VNode | null {
  const { value: recent } = useLoaded(() => loadRecent(view));
  return recent ? <Findings view={view} {...recent} /> : null;
}
