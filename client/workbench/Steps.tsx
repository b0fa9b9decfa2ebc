import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { MatchSummary, StepSummary } from '../../protocol/workbench';
import { IconButton, type IconName } from '../ui/Icon';
import { useShortcuts } from '../ui/keyboard';
import { CommandButton, send } from './connection';
import { writePlay } from './words';

/** How many steps are listed on each side of the cursor. The slider reaches the rest. */
const NEARBY = 150;

function labelOf({ play, edited }: StepSummary, stateID: number): string {
  if (edited) return 'written position';
  if (play) return writePlay(play);
  return stateID === 0 ? 'setup' : 'ended by the table';
}

/** The match's steps. Choosing one moves the host to it, where play can go on once the later ones are dropped. */
export function Steps({ match }: { match: MatchSummary }): VNode {
  const { steps, cursor, failure, canRestore } = match;
  const last = steps.findLastIndex(({ status }) => status !== 'unreached');
  const isEarlier = cursor < steps.length - 1 && last >= 0;
  const current = useRef<HTMLButtonElement>(null);

  const canSeek = (stateID: number): boolean =>
    stateID >= 0 && stateID <= last && stateID !== cursor;

  function seek(stateID: number): void {
    if (canSeek(stateID)) send({ type: 'seek', stateID });
  }

  const jump = (icon: IconName, label: string, to: number): VNode => (
    <IconButton icon={icon} label={label} disabled={!canSeek(to)} onClick={() => seek(to)} />
  );

  useEffect(() => {
    const row = current.current!;
    const list = row.closest('ol')!;
    // Not `scrollIntoView`, which would scroll a narrow page away from the boards.
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }, [cursor, steps.length]);

  const keys: Record<string, number> = {
    ArrowLeft: cursor - 1,
    ArrowRight: cursor + 1,
    Home: 0,
    End: last,
  };
  useShortcuts(({ key }) => seek(keys[key] ?? cursor), [cursor, last]);

  const first = Math.max(0, cursor - NEARBY);
  const rows = steps.slice(first, cursor + NEARBY).map((step, offset) => {
    const stateID = first + offset;
    const status = failure?.stateID === stateID ? 'fails' : step.status;
    return (
      <li key={stateID}>
        <button
          ref={stateID === cursor ? current : undefined}
          type="button"
          class={`step ${status}`}
          aria-current={stateID === cursor ? 'step' : undefined}
          disabled={step.status === 'unreached'}
          title={labelOf(step, stateID)}
          onClick={() => seek(stateID)}
        >
          <span class="step-number">{stateID}</span>
          {step.play && <span class="seat-chip">{step.play.playerID}</span>}
          <code class="grow truncate">{labelOf(step, stateID)}</code>
          {(status === 'differs' || status === 'fails') && <span class="tag">{status}</span>}
        </button>
      </li>
    );
  });

  return (
    <section class="pane steps" aria-labelledby="steps-title">
      <header class="row">
        <h2 id="steps-title" class="grow">
          Steps
        </h2>
        {jump('first', 'First step', 0)}
        {jump('back', 'Step back', cursor - 1)}
        {jump('forward', 'Step forward', cursor + 1)}
        {jump('last', 'Last step', last)}
      </header>
      {last > 20 && (
        <input
          type="range"
          aria-label="Step"
          max={last}
          value={cursor}
          onChange={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      )}
      <ol>{rows}</ol>
      {(isEarlier || canRestore) && (
        <footer class="stack">
          {isEarlier && <CommandButton label="Play on from here" command={{ type: 'play-on' }} />}
          {canRestore && (
            <CommandButton label="Bring back the match before" command={{ type: 'restore' }} />
          )}
        </footer>
      )}
    </section>
  );
}
