// The strips under the toolbar: a file that is broken, and what a replay found.

import type { ComponentChildren, VNode } from 'preact';
import type { MatchSummary, WorkbenchState } from '../../protocol/workbench';
import { IconButton } from '../ui/Icon';
import { CommandButton, commandError, isCutOff } from './connection';
import { FaultView } from './FaultView';

interface StripProps {
  tone: 'good' | 'changed' | 'bad';
  children: ComponentChildren;
}

function Strip({ tone, children }: StripProps): VNode {
  return (
    <div class={`strip ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

function Difference({ match, stateID }: { match: MatchSummary; stateID: number }): VNode {
  return (
    <Strip tone="changed">
      <p class="grow">
        <strong>Step {stateID} is the first that differs</strong> from the match as it was played.
      </p>
      {match.cursor !== stateID && (
        <CommandButton label="Show it" command={{ type: 'seek', stateID }} />
      )}
      {stateID === 0 && (
        <CommandButton
          label="Start from the recorded setup"
          command={{ type: 'keep-start', keep: true }}
        />
      )}
      {!match.failure && <CommandButton label="Accept the change" command={{ type: 'accept' }} />}
    </Strip>
  );
}

function Replay({ match, file }: { match: MatchSummary; file?: string }): VNode {
  const { steps, failure, report, replayed, keepsStart, savedAs } = match;
  const differsAt = steps.findIndex(({ status }) => status === 'differs');
  return (
    <>
      {report !== undefined && (
        <Strip tone="changed">
          <p class="grow">
            <strong>tavolo check reported:</strong> {report}
          </p>
        </Strip>
      )}
      {differsAt >= 0 && <Difference match={match} stateID={differsAt} />}
      {failure && (
        <Strip tone="bad">
          <strong>{failure.stateID === 0 ? 'The setup' : `Step ${failure.stateID}`} fails</strong>
          <FaultView fault={failure} />
          {failure.stateID !== 0 && (
            <CommandButton label="Drop it and what follows" command={{ type: 'accept' }} />
          )}
        </Strip>
      )}
      {replayed && differsAt < 0 && !failure && (
        <Strip tone="good">
          <p class="grow">The match replays the same, up to step {steps.length - 1}.</p>
        </Strip>
      )}
      {savedAs !== undefined && (
        <Strip tone="good">
          <p class="grow">
            Saved as <code>{savedAs}</code>. To run it:{' '}
            <code>
              tavolo check {file !== 'tavolo.config.ts' && `${file} `}--replay{' '}
              {savedAs.split('/')[0]}
            </code>
          </p>
        </Strip>
      )}
      {keepsStart && (
        <Strip tone="good">
          <p class="grow">The match starts from a written position, not from its setup.</p>
          <CommandButton label="Run setup again" command={{ type: 'keep-start', keep: false }} />
        </Strip>
      )}
    </>
  );
}

export function Notices({ problem, match, file }: Partial<WorkbenchState>): VNode {
  return (
    <div class="strips">
      {isCutOff.value && (
        <Strip tone="bad">
          <p>
            <code>tavolo dev</code> has stopped.
          </p>
        </Strip>
      )}
      {commandError.value && (
        <Strip tone="bad">
          <p class="grow">{commandError.value}</p>
          <IconButton
            icon="close"
            label="Dismiss"
            onClick={() => (commandError.value = undefined)}
          />
        </Strip>
      )}
      {problem !== undefined && (
        <Strip tone="bad">
          <div class="grow">
            <pre>{problem}</pre>
            <p class="soft">
              {match ? 'The match is kept, under the last rules that ran. ' : ''}Save to try again.
            </p>
          </div>
        </Strip>
      )}
      {match && problem === undefined && <Replay match={match} file={file} />}
    </div>
  );
}
