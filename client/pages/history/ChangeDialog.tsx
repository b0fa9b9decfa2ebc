import type { VNode } from 'preact';
import type { YourMatch } from '../../match-list/rows';
import { Confirm } from '../../ui/Confirm';
import { Dialog } from '../../ui/Dialog';
import { WithNames } from '../../ui/WithNames';
import { deleteMatch, resignSavedGame } from './changes';
import { text } from './text';

export interface Change {
  kind: 'resign' | 'delete';
  match: YourMatch;
}

function consequenceOf({ kind, match: { local } }: Change): string {
  if (kind === 'delete') return local ? text().deletesLocal : text().deletesOnline;
  return local?.kind === 'bot' ? text().youLose : text().moverLoses;
}

interface ChangeDialogProps {
  change: Change;
  onDone: (succeeded: boolean) => void;
  onClose: () => void;
}

/** Asks before a match is resigned or deleted, and then does it. */
export function ChangeDialog({ change, onDone, onClose }: ChangeDialogProps): VNode {
  const { kind, match } = change;

  function run(): void {
    const running =
      kind === 'delete' ? deleteMatch(match) : resignSavedGame(match.card, match.local!.id);
    running.then(
      () => onDone(true),
      () => onDone(false),
    );
  }

  return (
    <Dialog title={text()[kind]} onClose={onClose}>
      <p class="soft">
        <WithNames text={`${match.card.title} ${match.who} · ${match.detail}`} />
      </p>
      <Confirm
        consequence={consequenceOf(change)}
        no={text().cancel}
        yes={text()[kind]}
        onYes={run}
        onClose={onClose}
      />
    </Dialog>
  );
}
