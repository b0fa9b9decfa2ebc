import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { DebugOptions } from './client';
import type { Match } from '../session/session';
import { text } from '../match-view/text';
import { Await } from '../ui/Await';
import { IconButton } from '../ui/Icon';
import { text as common } from '../ui/text';
import './debug.css';

/** The panel takes single keys from the whole window, also from someone typing in the chat. */
function keepTypingFromPanel(event: KeyboardEvent): void {
  if ((event.target as Element).closest('input, textarea, dialog')) event.stopPropagation();
}

interface DockProps {
  match: Match;
  onClose: () => void;
}

function Panel({ match, onClose, impl }: DockProps & Pick<DebugOptions, 'impl'>): VNode {
  const target = useRef<HTMLDivElement>(null);
  // The panel's own "hide" empties it and tells nobody, which would leave a blank dock.
  useEffect(() => {
    const dock = target.current!;
    const watcher = new MutationObserver(() => {
      if (dock.querySelector('.debug-panel') && !dock.querySelector('.pane')) onClose();
    });
    watcher.observe(dock, { childList: true, subtree: true });
    return () => watcher.disconnect();
  }, [onClose]);
  useEffect(() => {
    const unmount = match.debug({
      impl,
      target: target.current ?? undefined,
      hideToggleButton: true,
    });
    const listening = new AbortController();
    document.addEventListener('keydown', keepTypingFromPanel, listening);
    document.addEventListener('keypress', keepTypingFromPanel, listening);
    return () => {
      listening.abort();
      unmount();
    };
  }, [match, impl]);
  return <div ref={target} class="debug-target" lang="en" />;
}

/** boardgame.io's own debug panel, fetched on demand and docked beside the table. */
export function DebugDock({ match, onClose }: DockProps): VNode {
  return (
    <aside class="debug-dock" aria-label={text().debugPanel}>
      <div class="row">
        <strong class="grow">{text().debugPanel}</strong>
        <IconButton icon="close" label={text().closeDebugPanel} onClick={onClose} />
      </div>
      <Await
        load={() => import('boardgame.io/debug')}
        failed={() => <p class="error">{common().notLoadedWhy}</p>}
      >
        {({ Debug }) => <Panel match={match} onClose={onClose} impl={Debug} />}
      </Await>
    </aside>
  );
}
