import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MatchSummary } from '../../protocol/workbench';
import { StateTree } from '../generic-board/StateTree';
import { Button } from '../ui/Button';
import { EditState } from './forms';

/** The state with nothing filtered out, marked against the step before or against its record. */
export function WholeState({ match }: { match: MatchSummary }): VNode {
  const { state, before, recorded, cursor } = match;
  const [prefersMove, setPrefersMove] = useState(false);
  const [isEditing, setEditing] = useState(false);
  const showsRules = recorded !== undefined && !(prefersMove && before);
  return (
    <section class="pane whole-state" aria-labelledby="state-title">
      <header class="row">
        <h2 id="state-title" class="grow">
          Whole state
        </h2>
        {recorded && before ? (
          <select
            class="input"
            aria-label="What is marked"
            value={showsRules ? 'rules' : 'move'}
            onChange={(event) => setPrefersMove(event.currentTarget.value === 'move')}
          >
            <option value="rules">Against the record</option>
            <option value="move">Against step {cursor - 1}</option>
          </select>
        ) : (
          (recorded ?? before) && (
            <mark class="legend">
              {recorded ? 'differs from the record' : `changed by step ${cursor}`}
            </mark>
          )
        )}
        {state && <Button label="Edit" onClick={() => setEditing(true)} />}
      </header>
      {isEditing && state && <EditState state={state} onClose={() => setEditing(false)} />}
      <div class="pane-body" tabIndex={0}>
        {state && <StateTree value={state} before={showsRules ? recorded : before} />}
      </div>
    </section>
  );
}
