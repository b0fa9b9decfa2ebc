/** The player's own copy of a finished match: making it, and showing it where the host cannot. */
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import type { OnlineSession } from '../../session/online-session';
import { copyID, loadGame, saveCopy } from '../../storage/saved-games';
import { savedSummaries } from '../../storage/summaries';
import { Await } from '../../ui/Await';
import { savedGamePath } from '../../ui/paths';

/**
 * Saves the copy from the steps that this page holds, since the host may delete the match at any
 * time. If they are incomplete, or saving fails, the list of matches fetches it later. Call it after
 * the hook that saves the summary.
 */
export function useOwnCopy(session: OnlineSession): void {
  const { matchID, status } = session.table.value;
  const seat = session.connection.value === 'open' ? session.seat.value?.playerID : undefined;
  const steps = session.history.steps.value;
  useLayoutEffect(() => {
    if (seat === undefined || status !== 'over' || steps[0].stateID !== 0) return;
    const record = session.record();
    const summary = savedSummaries().find((each) => each.matchID === matchID);
    const isOwnView = record.viewer === undefined || record.viewer === seat;
    if (summary?.status === 'over' && isOwnView) saveCopy(summary, record).catch(() => {});
  }, [seat, status, steps]);
}

function Redirect({ to }: { to: string }): null {
  const { route } = useLocation();
  useEffect(() => route(to, true), []);
  return null;
}

/** Goes to the copy of a match that cannot be loaded. Without one, it shows its child. */
export function CopyOr({ matchID, children }: { matchID: string; children: VNode }): VNode {
  const id = copyID(matchID);
  return (
    <Await load={() => loadGame(id)} failed={() => children}>
      {(copy) =>
        copy?.online ? (
          <Redirect to={savedGamePath({ id, game: copy.online.gameName })} />
        ) : (
          children
        )
      }
    </Await>
  );
}
