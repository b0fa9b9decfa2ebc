// The page of one seat or of the spectator, in a frame of the workbench or on a phone. It is built
// with the site, and is the site's match page without the lobby, the offers and the menu.

import '../../ui/tokens.css';
import '../../ui/base.css';
import '../../ui/controls.css';
import './viewer.css';
import { render, type VNode } from 'preact';
import { LocationProvider } from 'preact-iso';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { useDebugFlag } from '../../debug/DebugDock';
import { GameContext } from '../../games/context';
import { MatchView } from '../../match-view/MatchView';
import { loadMatch, type LoadedMatch } from '../../pages/online/load-match';
import { text } from '../../pages/online/text';
import { Await } from '../../ui/Await';
import { unlockSound } from '../../ui/sound';
import { theme } from '../../ui/theme';
import { followWorkbench, notice, reportFault, viewer, watchForFaults } from './page';
import { ViewerSession } from './session';

const failed = (error: unknown): VNode => <p class="page error">{String(error)}</p>;

function Viewer({ loaded }: { loaded: LoadedMatch }): VNode {
  const [session] = useState(() => new ViewerSession(loaded));
  useEffect(() => session.start(), []);

  const [error, retry] = useErrorBoundary((thrown) => reportFault('board', thrown));
  // The board may be able to draw this state, if not the last.
  useEffect(retry, [session.history.latest.value.stateID]);

  const [debugging] = useDebugFlag();
  useEffect(() => {
    document.body.classList.toggle('board-only', frameElement !== null && !debugging);
    if (debugging) return () => frameElement?.dispatchEvent(new Event('close'));
    return undefined;
  }, [debugging]);

  if (error) return failed(error);
  const isLost = !frameElement && session.connection.value === 'lost';
  const trouble = notice.value ?? (isLost && text().lost);
  return (
    <GameContext.Provider value={loaded.game}>
      <MatchView
        session={session}
        menu={[]}
        status={trouble ? { headline: '', detail: trouble, kind: 'trouble' } : undefined}
      />
    </GameContext.Provider>
  );
}

watchForFaults(window);
if (!frameElement) followWorkbench();
// In a frame, the workbench keeps the theme up to date.
document.documentElement.dataset.theme = theme.value;
addEventListener('pointerup', unlockSound, { capture: true });

// The site takes a seat from the tab's history if none is stored. Storage is shared by all frames.
const { key, playerID } = viewer;
history.replaceState({ seat: playerID && { playerID, credentials: key } }, '');

render(
  <LocationProvider>
    <Await load={() => loadMatch(key)} failed={failed}>
      {(loaded) => <Viewer loaded={loaded} />}
    </Await>
  </LocationProvider>,
  document.body,
);
