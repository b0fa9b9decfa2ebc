/** The site's pages, by their paths. */
import type { FunctionComponent } from 'preact';
import { exec } from 'preact-iso/router';
import type { Fetched } from '../protocol/prerender';
import { loadGame } from './games';
import { HomePage } from './pages/home/HomePage';
import type { Visit } from './pages/visit';
import { NotFound } from './ui/Page';

/** A page's module. `open` fetches what the first render needs, so that the page appears whole. */
interface PageModule {
  open(visit: Visit): FunctionComponent | Promise<FunctionComponent>;
}

/** The bundler drops the pages that no game of the site uses. */
export const ROUTES: Record<string, false | (() => Promise<PageModule>)> = {
  '/c/:clubID/:part?': () => import('./pages/club/ClubPage'),
  '/clubs': () => import('./pages/club/ClubsPage'),
  '/history': () => import('./pages/history/HistoryPage'),
  '/learn/:game/:part?': __HAS_LEARNING__ && (() => import('./pages/learn/LearnPage')),
  '/m/:matchID': () => import('./pages/online/OnlinePage'),
  '/open': () => import('./pages/open/OpenPage'),
  '/play/:game': () => import('./pages/local/LocalPage'),
  '/practice/:game/:part?': __HAS_PRACTICE__ && (() => import('./pages/practice/PracticePage')),
  '/review/:game': __HAS_REVIEW__ && (() => import('./pages/review/ReviewPage')),
  '/rules/:game': __HAS_RULES__ && (() => import('./pages/rules/RulesPage')),
  '/transfer': () => import('./pages/transfer/TransferPage'),
};

/** The page at `path`, with all that it needs. Its code and its game's are fetched side by side. */
export async function loadPage(path: string, fetched?: Fetched): Promise<FunctionComponent> {
  for (const [pattern, load] of Object.entries(ROUTES)) {
    const params = exec(path, pattern)?.params;
    if (!params || !load) continue;
    const [page, game] = await Promise.all([load(), loadGame(params.game)]);
    return page.open({ params, game, ...fetched });
  }
  return path === '/' ? HomePage : NotFound;
}
