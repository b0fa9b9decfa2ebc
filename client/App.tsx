import type { FunctionComponent, VNode } from 'preact';
import { LocationProvider, Route, Router, useLocation } from 'preact-iso';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { HomePage } from './pages/home/HomePage';
import { Await } from './ui/Await';
import { NotFound, Notice } from './ui/Page';
import { text } from './ui/text';

/** A page whose code is fetched when it is first visited, and which starts afresh for each path. */
function onDemand(load: () => Promise<FunctionComponent>): FunctionComponent {
  return () => (
    <Await key={useLocation().path} load={load}>
      {(Loaded) => <Loaded />}
    </Await>
  );
}

const ClubPage = onDemand(async () => (await import('./pages/club/ClubPage')).ClubPage);
const ClubsPage = onDemand(async () => (await import('./pages/club/ClubsPage')).ClubsPage);
const HistoryPage = onDemand(async () => (await import('./pages/history/HistoryPage')).HistoryPage);
const LocalPage = onDemand(async () => (await import('./pages/local/LocalPage')).LocalPage);
const OnlinePage = onDemand(async () => (await import('./pages/online/OnlinePage')).OnlinePage);
const OpenPage = onDemand(async () => (await import('./pages/open/OpenPage')).OpenPage);
const TransferPage = onDemand(
  async () => (await import('./pages/transfer/TransferPage')).TransferPage,
);

// The bundler drops the pages that no game of the site uses.
const LearnPage = __HAS_LEARNING__
  ? onDemand(async () => (await import('./pages/learn/LearnPage')).LearnPage)
  : NotFound;
const PracticePage = __HAS_PRACTICE__
  ? onDemand(async () => (await import('./pages/practice/PracticePage')).PracticePage)
  : NotFound;
const ReviewPage = __HAS_REVIEW__
  ? onDemand(async () => (await import('./pages/review/ReviewPage')).ReviewPage)
  : NotFound;
const RulesPage = __HAS_RULES__
  ? onDemand(async () => (await import('./pages/rules/RulesPage')).RulesPage)
  : NotFound;

function Pages(): VNode {
  const [error, recover] = useErrorBoundary((thrown) => console.error(thrown));
  useEffect(recover, [useLocation().url]);
  if (error) return <Notice title={text().broken} detail={text().brokenWhy} offerReload />;
  return (
    <Router>
      <Route path="/" component={HomePage} />
      <Route path="/c/:clubID/:part?" component={ClubPage} />
      <Route path="/clubs" component={ClubsPage} />
      <Route path="/history" component={HistoryPage} />
      <Route path="/learn/:game/:part?" component={LearnPage} />
      <Route path="/m/:matchID" component={OnlinePage} />
      <Route path="/open" component={OpenPage} />
      <Route path="/play/:game" component={LocalPage} />
      <Route path="/practice/:game/:part?" component={PracticePage} />
      <Route path="/review/:game" component={ReviewPage} />
      <Route path="/rules/:game" component={RulesPage} />
      <Route path="/transfer" component={TransferPage} />
      <Route default component={NotFound} />
    </Router>
  );
}

export function App(): VNode {
  return (
    <LocationProvider>
      <Pages />
    </LocationProvider>
  );
}
