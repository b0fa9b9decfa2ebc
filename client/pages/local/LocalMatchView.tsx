import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useGame } from '../../games/context';
import { botLevelsOf, type GameView } from '../../games/contract';
import { MatchView } from '../../match-view/MatchView';
import { useStatus, type Status } from '../../match-view/status';
import { StatusButton } from '../../match-view/StatusButton';
import { newRecord } from '../../session/engine';
import type { LocalSession } from '../../session/local-session';
import { saveNewGame } from '../../storage/saved-games';
import { IconButton } from '../../ui/Icon';
import { savedGamePath } from '../../ui/paths';
import { refusalText } from '../../ui/refusals';
import { text } from './text';

/** What the status line says of bots, refusals, hints and storage, in place of its usual words. */
function statusOverride(session: LocalSession, view: GameView): Partial<Status> | undefined {
  const { botFailed, botStuck, refusal, seekingHint, hint, unsaved, cursor } = session;
  if (botFailed.value) return { headline: text().botFailed, detail: text().botFailedWhy };
  if (!cursor.atPresent.value) return undefined;
  if (botStuck.value) return { detail: text().botStuck };
  if (refusal.value) return { detail: refusalText()[refusal.value.code] };
  if (seekingHint.value) return { detail: text().seeking };
  if (hint)
    return { detail: view.writeHint ? text().tryMove(view.writeHint(hint)) : text().hinted };
  // Said only at the start, where it hides no move's description.
  if (unsaved.value && cursor.index.value === 0) return { detail: text().unsaved };
  return undefined;
}

/** A local match, with undo, hints and a new game. */
export function LocalMatchView({ session }: { session: LocalSession }): VNode {
  const { route } = useLocation();
  const { card, view } = useGame();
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
      status={statusOverride(session, view)}
      actions={
        session.botFailed.value || (session.botStuck.value && kind === 'theirs') ? (
          <StatusButton primary label={text().retry} onClick={() => session.askBotToMove()} />
        ) : (
          kind === 'over' && <StatusButton primary label={text().playAgain} onClick={newGame} />
        )
      }
      tools={
        <>
          {session.offersUndo && (
            <IconButton
              icon="undo"
              label={text().undo}
              disabled={!session.canUndo}
              onClick={() => session.undo()}
            />
          )}
          {botLevelsOf(card).length > 0 && (
            <IconButton
              icon="hint"
              label={text().hint}
              disabled={kind !== 'mine' || session.seekingHint.value || session.hint !== undefined}
              onClick={() => session.seekHint()}
            />
          )}
        </>
      }
    />
  );
}
