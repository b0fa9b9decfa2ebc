// The service worker knows this file's chunk by the name `debug-`, and fetches it only on demand.
import { Debug } from 'boardgame.io/debug';
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MatchRecord } from '../../protocol/record';
import { useGame } from '../games/context';
import type { Reading } from '../games/contract';
import type { Session, SessionRefusal } from '../session/session';
import { saveNewGame } from '../storage/saved-games';
import { Button } from '../ui/Button';
import { isForFieldOrDialog, latinKey } from '../ui/keyboard';
import { savedGamePath } from '../ui/paths';
import { refusalText } from '../ui/refusals';
import { BotRun } from './bot-run';
import { mountPanel } from './panel-client';
import { readSavedPosition, restoreInWorkbench } from './saved-position';
import { text } from './text';

export interface DebugPanelProps {
  session: Session;
  /** The match up to the step that is shown, as a local game. Absent unless the session `knowsAll`. */
  copy?: () => MatchRecord;
  onClose: () => void;
}

/** The tab that was open when the panel started another game, where it is to be opened again. */
let tabToReopen: number | undefined;

const tabsOf = (panel: HTMLElement): HTMLElement[] => [
  ...panel.querySelectorAll<HTMLElement>('.menu-item'),
];

/**
 * The panel takes its hotkeys from the whole window: a `1` typed anywhere would be its reset. This
 * keeps from the window every key that is typed outside the panel, or into a field.
 */
function confineHotkeys(panel: HTMLElement, signal: AbortSignal): void {
  function confine(event: KeyboardEvent): void {
    const target = event.target as Element;
    // Arrows and the like are no hotkeys, and the page has uses for them. Escape leaves the log.
    const isStray = event.key?.length === 1 && !panel.contains(target);
    if (isStray || isForFieldOrDialog(event)) event.stopPropagation();
    // The panel goes by `key` alone, which under some layouts is never one of its hotkeys.
    else Object.defineProperty(event, 'key', { value: latinKey(event) });
  }
  document.addEventListener('keydown', confine, { signal });
  document.addEventListener('keypress', confine, { signal });

  // A click anywhere in the panel gives it the focus, and it keeps it after a typed move.
  panel.tabIndex = -1;
  function keepFocus({ key, target }: KeyboardEvent): void {
    const leavesField = key === 'Enter' || key === 'Escape';
    if (leavesField && (target as Element).matches('.arg-field')) panel.focus();
  }
  panel.addEventListener('keydown', keepFocus, { signal });
}

function describeRefusal({ code, message }: SessionRefusal): string {
  const words = refusalText()[code];
  return message ? `${words.replace(/\.$/, '')}: ${message}` : words;
}

/** boardgame.io's own debug panel, under a line for what it cannot say or do itself. */
export function DebugPanel({ session, copy, onClose }: DebugPanelProps): VNode {
  const { view } = useGame();
  const { route } = useLocation();
  const { cursor, history } = session;
  const target = useRef<HTMLDivElement>(null);
  const bot = useMemo(() => new BotRun(), []);
  const [notice, setNotice] = useState('');

  /** The panel never replaces a game. It opens another, and Back returns to this one. */
  function open(record: MatchRecord): void {
    tabToReopen = tabsOf(target.current!).findIndex((tab) => tab.matches('.active'));
    route(`${savedGamePath(saveNewGame({ record }))}&debug`);
  }

  function startOver(start: () => Reading<MatchRecord>): void {
    const record = session.wholeState?.() ? start() : { error: text().onlyLocal };
    if ('error' in record) setNotice(record.error);
    else open(record.value);
  }

  function firstPosition(): Reading<MatchRecord> {
    const record = session.record();
    return { value: { ...record, steps: record.steps.slice(0, 1) } };
  }

  function mayPlayTyped(): boolean {
    const over = history.latest.value.ctx.gameover !== undefined;
    const obstacle = !cursor.atPresent.value
      ? text().notAtPresent
      : over && refusalText()['match-over'];
    setNotice(obstacle || '');
    return !obstacle;
  }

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
    const earlier = session.refusal.peek();
    return session.refusal.subscribe((refusal) => {
      if (refusal !== earlier || !refusal) setNotice(refusal ? describeRefusal(refusal) : '');
    });
  }, [session]);

  useEffect(() => {
    const panel = target.current!;
    const closing = new AbortController();
    const settings = {
      debug: { impl: Debug, target: panel, hideToggleButton: true },
      bot,
      onTyped: mayPlayTyped,
      onReset: () => startOver(firstPosition),
      onRestore: (saved: unknown) =>
        session.positions
          ? setNotice(restoreInWorkbench(session, saved))
          : startOver(() => readSavedPosition(view, session, saved)),
    };
    mountPanel(session, settings, closing.signal);
    confineHotkeys(panel, closing.signal);
    // cli/site/strict-debug-panel.ts makes the panel send this event.
    panel.addEventListener(
      'bad-arguments',
      (event) => setNotice(text().badArguments((event as CustomEvent<string>).detail)),
      { signal: closing.signal },
    );
    if (tabToReopen !== undefined) tabsOf(panel)[tabToReopen]?.click();
    tabToReopen = undefined;
    return () => closing.abort();
  }, [session, session.mySeats[0], session.wholeState?.() === undefined]);

  return (
    <>
      <div class="debug-tools row">
        {bot.running.value ? (
          <Button look="primary small" label={text().stop} onClick={() => bot.stop()} />
        ) : (
          copy && <Button look="small" label={text().copy} onClick={() => open(copy())} />
        )}
      </div>
      <p class="debug-notice error" role="alert">
        {notice}
      </p>
      <div ref={target} class="debug-target" lang="en" />
    </>
  );
}
