import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { useEffect, useMemo } from 'preact/hooks';
import { findCard } from '../../games';
import { GameContext, useGame } from '../../games/context';
import type { GameCard } from '../../games/contract';
import type { ReviewView } from '../../games/review';
import { ReviewSession, type Analyser } from '../../session/review-session';
import { connectWorker } from '../../web-worker';
import { Await } from '../../ui/Await';
import { NotFound, Notice } from '../../ui/Page';
import type { AnalysisCalls } from './analysis.worker';
import { findMatch, type FoundMatch } from './load';
import { ReviewScreen } from './ReviewScreen';
import { text } from './text';

function startAnalyser(game: string): Analyser {
  const worker = connectWorker<AnalysisCalls>(
    () => new Worker(new URL('./analysis.worker.ts', import.meta.url), { type: 'module' }),
  );
  return {
    analyse: (position) => worker.analyse(game, position),
    judge: (from, to) => worker.judge(game, from, to),
    stop: () => worker.stop(),
  };
}

interface OpenReviewProps {
  found: FoundMatch;
  reviewView: ReviewView<unknown>;
}

function OpenReview({ found, reviewView }: OpenReviewProps): VNode {
  const { game } = useGame().view;
  const session = useMemo(
    () => new ReviewSession(game, found.record, found.mySeats, startAnalyser(game.name)),
    [],
  );
  useEffect(() => () => session.stop(), []);
  return <ReviewScreen session={session} reviewView={reviewView} found={found} />;
}

async function load(card: GameCard | undefined, query: Record<string, string>) {
  const view = await card?.load();
  if (!card || !view?.loadReview) return undefined;
  const [reviewView, found] = await Promise.all([view.loadReview(), findMatch(view, query)]);
  return { game: { card, view }, reviewView, found };
}

/** `/review/:game?saved=…` or `?match=…`, for a game that has an analysis. */
export function ReviewPage(): VNode {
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
