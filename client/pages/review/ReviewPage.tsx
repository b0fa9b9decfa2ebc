import type { FunctionComponent, VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { useEffect, useMemo } from 'preact/hooks';
import { findCard } from '../../games';
import { GameContext, useGame } from '../../games/context';
import type { GameCard } from '../../games/contract';
import { learnPath } from '../../games/practice/links';
import type { ReviewView } from '../../games/review';
import { isSolved } from '../../session/review-session';
import { saveSolved } from '../../storage/mistakes';
import { Await } from '../../ui/Await';
import { NotFound, Notice } from '../../ui/Page';
import { findMatch, type FoundMatch } from './load';
import { missedChancePath, missedChances, recentGames } from './recent-mistakes';
import { ReviewScreen } from './ReviewScreen';
import { startReview } from './start-review';
import { text } from './text';

interface OpenReviewProps {
  found: FoundMatch;
  reviewView: ReviewView<unknown>;
}

/** Where the latest review was left, for coming back to it from a lesson. */
let left: { url: string; index: number } | undefined;

/** With `try` in the address, it opens as a puzzle: one of the player's missed chances. */
function OpenReview({ found, reviewView }: OpenReviewProps): VNode {
  const { game } = useGame().view;
  const here = useLocation();
  const { url, query, route } = here;
  const asked =
    found.savedID && query.try ? { id: found.savedID, from: Number(query.try) } : undefined;
  const session = useMemo(() => {
    const started = startReview(game, found);
    const isReturn = !('wasPush' in here && here.wasPush);
    if (asked) started.tryFrom(asked.from);
    else if (isReturn && left?.url === url) started.goTo(left.index);
    return started;
  }, []);
  useEffect(
    () => () => {
      left = { url, index: session.index.value };
      session.stop();
    },
    [],
  );

  const attempt = session.attempt.value;
  const hasSolved =
    asked?.from === session.index.value && attempt !== undefined && isSolved(attempt);
  useEffect(() => {
    if (hasSolved) saveSolved(game.name, asked);
  }, [hasSolved]);
  if (!asked) return <ReviewScreen session={session} reviewView={reviewView} found={found} />;

  const learn = learnPath(game.name);
  async function goOn(): Promise<void> {
    const [next] = missedChances(game.name, await recentGames(game.name), asked);
    route(next ? missedChancePath(game.name, next) : learn);
  }
  return (
    <ReviewScreen
      session={session}
      reviewView={reviewView}
      found={{ ...found, path: learn, matchID: undefined }}
      title={text().missedChances}
      onward={{ label: text().nextChance, run: () => void goOn() }}
    />
  );
}

async function load(card: GameCard | undefined, query: Record<string, string>) {
  const view = await card?.load();
  if (!card || !view?.loadReview) return undefined;
  const [reviewView, found] = await Promise.all([view.loadReview(), findMatch(view, query)]);
  return { game: { card, view }, reviewView, found };
}

/** `/review/:game?saved=…` or `?match=…`, for a game that has an analysis. */
function ReviewPage(): VNode {
  const card = findCard(useRoute().params.game);
  const { url, query } = useLocation();
  return (
    <Await key={url} load={() => load(card, query)}>
      {(loaded) => {
        if (!loaded) return <NotFound />;
        const { game, reviewView, found } = loaded;
        if ('why' in found) {
          return (
            <Notice title={text().noReview} detail={found.why()} offerReload={found.canRetry} />
          );
        }
        return (
          <GameContext.Provider value={game}>
            <OpenReview found={found} reviewView={reviewView} />
          </GameContext.Provider>
        );
      }}
    </Await>
  );
}

export const open = (): FunctionComponent => ReviewPage;
