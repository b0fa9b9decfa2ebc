// The service worker knows this file's chunk by the name `debug-`, and fetches it only on demand.
import { Debug } from 'boardgame.io/debug';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Step } from '../../protocol/record';
import { useGame } from '../games/context';
import { makeStepParser } from '../records/parse-step';
import type { Session } from '../session/session';
import { mountPanel } from './panel-client';

export interface DebugPanelProps {
  session: Session;
  onClose: () => void;
}

/** The panel takes its hotkeys from the whole window, even from someone typing in the chat. */
function keepTypingFromPanel(event: KeyboardEvent): void {
  if ((event.target as Element).closest('input, textarea, dialog')) event.stopPropagation();
}

/** boardgame.io's own debug panel. */
export function DebugPanel({ session, onClose }: DebugPanelProps): VNode {
  const { view } = useGame();
  const target = useRef<HTMLDivElement>(null);

  // The panel's own "hide" empties it and tells nobody, which would leave a blank dock.
  useEffect(() => {
    const dock = target.current!;
    const observer = new MutationObserver(() => {
      if (dock.querySelector('.debug-panel') && !dock.querySelector('.pane')) onClose();
    });
    observer.observe(dock, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, [onClose]);

  useEffect(() => {
    function parseRestored(state: unknown): Step | undefined {
      const parsed = makeStepParser(view, session.players.length)(state);
      return 'value' in parsed ? parsed.value : undefined;
    }
    const closing = new AbortController();
    const options = { impl: Debug, target: target.current!, hideToggleButton: true };
    mountPanel(session, options, parseRestored, closing.signal);
    document.addEventListener('keydown', keepTypingFromPanel, closing);
    document.addEventListener('keypress', keepTypingFromPanel, closing);
    return () => closing.abort();
  }, [session, session.mySeats[0]]);

  return <div ref={target} class="debug-target" lang="en" />;
}
