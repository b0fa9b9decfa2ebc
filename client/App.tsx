import { createContext, type FunctionComponent, type VNode } from 'preact';
import { LocationProvider, Route, Router, useLocation, useRoute } from 'preact-iso';
import { useContext, useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { findCard } from './games';
import { HomePage } from './pages/home/HomePage';
import { loadPage, ROUTES } from './routes';
import { Await } from './ui/Await';
import { NotFound, Notice, PageSubject } from './ui/Page';
import { text } from './ui/text';

interface AppProps {
  /** The page at the first address, loaded already. */
  First?: FunctionComponent;
}

const FirstPage = createContext<AppProps['First']>(undefined);

/** It starts afresh for each path. */
function PageOnDemand(): VNode {
  const { path } = useLocation();
  const { params } = useRoute();
  const First = useContext(FirstPage);
  return (
    <PageSubject.Provider value={findCard(params.game)}>
      {First ? (
        <First />
      ) : (
        <Await key={path} load={() => loadPage(path)}>
          {(Loaded) => <Loaded />}
        </Await>
      )}
    </PageSubject.Provider>
  );
}

function Pages({ First }: AppProps): VNode {
  const { path, url } = useLocation();
  const [error, recover] = useErrorBoundary((thrown) => console.error(thrown));
  useEffect(recover, [url]);
  // What the first page was loaded with is out of date once it has been left.
  const unleft = useRef<string | undefined>(path);
  if (error || path !== unleft.current) unleft.current = undefined;

  if (error) return <Notice title={text().broken} detail={text().brokenWhy} offerReload />;
  return (
    <FirstPage.Provider value={unleft.current ? First : undefined}>
      <Router>
        {[
          <Route path="/" component={HomePage} />,
          ...Object.keys(ROUTES).map((each) => <Route path={each} component={PageOnDemand} />),
          <Route default component={NotFound} />,
        ]}
      </Router>
    </FirstPage.Provider>
  );
}

/** Preact removes what is left of a prerendered page only inside an element of its own: hence the `div`. */
export function App({ First }: AppProps): VNode {
  return (
    <LocationProvider>
      <div>
        <Pages First={First} />
      </div>
    </LocationProvider>
  );
}
