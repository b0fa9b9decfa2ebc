import type { VNode } from 'preact';
import type { GameCard } from '../../games/contract';
import type { YourMatch } from '../../match-list/rows';
import { openSavedGame } from '../../records/open-saved';
import { resignationStep, resigningSeat } from '../../session/resignation';
import { copyID, deleteGame, unsavedGames, updateGame } from '../../storage/saved-games';
import { removeSeat } from '../../storage/seats';
import { forgetMatch } from '../../transport/device';
import { Confirm } from '../../ui/Confirm';
import { WithNames } from '../../ui/WithNames';
import { text } from './text';

export interface Change {
  kind: 'resign' | 'delete';
  match: YourMatch;
}

/** Does nothing to a game that another tab has finished or deleted meanwhile. */
async function resignSavedGame(card: GameCard, id: string): Promise<void> {
  const view = await card.load();
  const saved = await openSavedGame(view, id);
  if (!saved) return;
  if ('error' in saved) throw new Error(saved.error);
  const { record } = saved.value;
  const { G, ctx } = record.steps.at(-1)!;
  const people = record.players.flatMap(({ bot }, seat) => (bot ? [] : `${seat}`));
  const seat = resigningSeat(view.game, { G, ctx }, people);
  if (seat === undefined) return;
  const steps = [...record.steps, resignationStep(view.game, record, seat)];
  await updateGame(id, { ...saved.value, record: { ...record, steps } });
  if (unsavedGames.value.includes(id)) throw new Error('The resignation was not saved');
}

export async function deleteMatch({ local, online }: YourMatch): Promise<void> {
  if (local) await deleteGame(local.id);
  if (!online) return;
  removeSeat(online.matchID);
  // If this fails, the next refresh of the list asks the host again.
  forgetMatch(online.matchID).catch(() => {});
  // After the seat, without which no tab saves the copy again.
  await deleteGame(copyID(online.matchID));
}

function consequenceOf({ kind, match: { local } }: Change): string {
  if (kind === 'delete') return local ? text().deletesLocal : text().deletesOnline;
  return local?.kind === 'bot' ? text().youLose : text().moverLoses;
}

interface ChangeDialogProps {
  change: Change;
  onStarted: (done: Promise<void>) => void;
  onClose: () => void;
}

/** Asks before a match is resigned or deleted, and then does it. That fails if storage does. */
export function ChangeDialog({ change, onStarted, onClose }: ChangeDialogProps): VNode {
  const { kind, match } = change;
  const run = (): Promise<void> =>
    kind === 'delete' ? deleteMatch(match) : resignSavedGame(match.card, match.local!.id);
  return (
    <Confirm
      title={text()[kind]}
      consequence={consequenceOf(change)}
      onYes={() => onStarted(run())}
      onClose={onClose}
    >
      <p class="soft">
        <WithNames text={`${match.card.title} ${match.who} · ${match.detail}`} />
      </p>
    </Confirm>
  );
}
