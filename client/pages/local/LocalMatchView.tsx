import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { MatchView } from '../../match-view/MatchView';
import { useStatus, type Status } from '../../match-view/status';
import { newRecord } from '../../session/engine';
import type { LocalSession } from '../../session/local-session';
import { saveNewGame } from '../../storage/saved-games';
import { IconButton } from '../../ui/Icon';
import { savedGamePath } from '../../ui/paths';
import { text } from './text';

/** What the status line says of bots, hints and storage, in place of its usual words. */
function statusOverride(session: LocalSession): Partial<Status> | undefined {
  const { botFailed, seekingHint, hint, unsaved, cursor } = session;
  if (botFailed.value) return { headline: text().botFailed, detail: text().botFailedWhy };
  if (cursor.lookingBack.value) return undefined;
  if (seekingHint.value) return { detail: text().seeking };
  if (hint) return { detail: text().hinted };
  // Said only at the start, where it hides no move's description.
  if (unsaved.value && cursor.index.value === 0) return { detail: text().unsaved };
  return undefined;
}

function StatusButton({ label, onClick }: { label: string; onClick: () => void }): VNode {
  return (
    <button type="button" class="button primary small" onClick={onClick}>
      {label}
    </button>
  );
}

/** A local match, with undo, hints and a new game. */
export function LocalMatchView({ session }: { session: LocalSession }): VNode {
  const { route } = useLocation();
  const { kind } = useStatus(session);

  function newGame(): void {
    route(savedGamePath(saveNewGame({ record: newRecord(session.game, session.record()) })));
  }

  if (!session.ready) return <MatchView session={session} menu={[]} />;
  return (
    <MatchView
      session={session}
      menu={[{ icon: 'again', label: text().newGame, run: newGame }]}
      hint={session.hint}
      status={statusOverride(session)}
      actions={
        session.botFailed.value ? (
          <StatusButton label={text().retry} onClick={() => session.askBotToMove()} />
        ) : (
          kind === 'over' && <StatusButton label={text().playAgain} onClick={newGame} />
        )
      }
      tools={
        <>
          <IconButton
            icon="undo"
            label={text().undo}
            disabled={!session.canUndo}
            onClick={() => session.undo()}
          />
          <IconButton
            icon="hint"
            label={text().hint}
            disabled={kind !== 'mine' || session.seekingHint.value || session.hint !== undefined}
            onClick={() => session.seekHint()}
          />
        </>
      }
    />
  );
}
