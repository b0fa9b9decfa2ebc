import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../ui/Icon';
import type { Match } from '../session/session';
import './replay.css';
import { text } from './text';
import type { Timeline } from '../session/cursor';

function useReplayKeys(timeline: Timeline): void {
  useEffect(() => {
    const actions: Record<string, (() => void) | undefined> = {
      ArrowLeft: () => timeline.go(timeline.at.value - 1),
      ArrowRight: () => timeline.forward(),
      Home: () => timeline.go(0),
      End: () => timeline.go(Infinity),
    };
    function onKey(event: KeyboardEvent): void {
      const action = actions[event.key];
      if (!action || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
        return;
      if ((event.target as Element).closest('input, select, dialog, [contenteditable]')) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [timeline]);
}

function MoveList({ match }: { match: Match }): VNode {
  const { timeline, view } = match;
  const list = useRef<HTMLOListElement>(null);
  const at = timeline.at.value;
  const moves = timeline.steps.value
    .slice(1, timeline.revealed.value + 1)
    .filter((step) => step.move);
  // The start and a resignation have no entry; the nearest one stands in for them.
  const nearest = Math.max(1, Math.min(at, moves.length));

  useLayoutEffect(() => {
    const box = list.current;
    const entry = box?.children[nearest - 1];
    if (!box || !(entry instanceof HTMLElement)) return undefined;
    if (box.contains(document.activeElement)) entry.querySelector('button')?.focus();
    // It reports once at the start, and again when a phone is turned.
    const centring = new ResizeObserver(() =>
      box.scrollTo(
        entry.offsetLeft - (box.clientWidth - entry.offsetWidth) / 2,
        entry.offsetTop - (box.clientHeight - entry.offsetHeight) / 2,
      ),
    );
    centring.observe(box);
    return () => centring.disconnect();
  }, [nearest]);

  if (moves.length === 0) return <p class="move-list soft">{text().noMoves}</p>;
  return (
    <ol ref={list} class="move-list" aria-label={text().moves}>
      {moves.map((step, index) => (
        <li key={index}>
          <button
            type="button"
            tabIndex={index + 1 === nearest ? 0 : -1}
            aria-current={index + 1 === at}
            data-number={view.numberOf?.(step) ?? index + 1}
            onClick={() => timeline.go(index + 1)}
          >
            {view.notate(step)}
          </button>
        </li>
      ))}
    </ol>
  );
}

/** The move list, and the buttons and keys that step through it. */
export function Replay({ match }: { match: Match }): VNode {
  const { timeline } = match;
  const at = timeline.at.value;
  const atEnd = !timeline.lookingBack.value;
  useReplayKeys(timeline);
  return (
    <div class="replay">
      <IconButton
        icon="first"
        label={text().first}
        disabled={at === 0}
        onClick={() => timeline.go(0)}
      />
      <IconButton
        icon="back"
        label={text().previous}
        disabled={at === 0}
        onClick={() => timeline.go(at - 1)}
      />
      <MoveList match={match} />
      <IconButton
        icon="forward"
        label={text().next}
        disabled={atEnd}
        onClick={() => timeline.forward()}
      />
      <IconButton
        icon="last"
        label={text().last}
        disabled={atEnd}
        onClick={() => timeline.go(Infinity)}
      />
    </div>
  );
}
