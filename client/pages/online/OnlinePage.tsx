import { useSignalEffect } from '@preact/signals';
import type { FunctionComponent, VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useLayoutEffect, useState } from 'preact/hooks';
import { REMOVED } from '../../../protocol/refusals';
import { GameContext } from '../../games/context';
import type { Visit } from '../visit';
import { OnlineSession } from '../../session/online-session';
import { findSeat, removeSeat, saveRematchSeat } from '../../storage/seats';
import { fetchRecord, fetchSeatRecord } from '../../transport/lobby';
import { refusalCodeOf } from '../../transport/request';
import { LoadingPage, Notice } from '../../ui/Page';
import { matchPath } from '../../ui/paths';
import { useLoaded } from '../../ui/use-loaded';
import { isGone, loadUnavailable, Unavailable } from './Unavailable';
import { loadMatch, type LoadedMatch } from './load-match';
import { lastSeen, useKeptMatch } from './keep-match';
import { OnlineMatchView } from './OnlineMatchView';
import { SeatSwitch } from './SeatSwitch';
import { text } from './text';

function openSession({ game, table, record, seat }: LoadedMatch): OnlineSession {
  const { matchID } = table;
  return new OnlineSession({
    game: game.view.game,
    table,
    record,
    seat,
    seenID: lastSeen(matchID),
    socket: { server: location.origin },
    fetchRecord: () => fetchRecord(matchID),
    fetchSeatRecord: (key) => fetchSeatRecord(matchID, key),
    onSeatRefused({ credentials }) {
      // A bad seat link must not cost the seat that this browser already holds.
      if (findSeat(matchID)?.credentials === credentials) removeSeat(matchID);
      return findSeat(matchID);
    },
  });
}

/** Saves the seat in the rematch, and goes there if the rematch is made while this page is open. */
function useRematch(session: OnlineSession, madeBefore: boolean): void {
  const { route } = useLocation();
  useSignalEffect(() => {
    const table = session.table.value;
    if (table.rematch?.matchID === undefined) return;
    if (session.seat.value) saveRematchSeat(table, session.seat.value);
    if (!madeBefore) route(matchPath(table.rematch.matchID));
  });
}

function ConnectedMatch({ loaded }: { loaded: LoadedMatch }): VNode {
  const [session] = useState(() => openSession(loaded));
  useLayoutEffect(() => {
    session.start();
    return () => session.stop();
  }, []);
  const seatSaved = useKeptMatch(session, loaded.game.view);
  useRematch(session, loaded.table.rematch?.matchID !== undefined);

  // Beside the connection, so that a club which cannot be reached costs nobody their match.
  const { value: club } = useLoaded(
    async () => (await import('../../club/in-match')).findClubOf(loaded.table.matchID),
    Boolean(loaded.table.refereed),
  );

  const { code, problem } = session.refusal.value ?? {};
  if (code === REMOVED.code && problem)
    return <Notice title={text().removed} detail={text().removedWhy} />;
  if (code && isGone(code))
    return <Unavailable matchID={loaded.table.matchID} code={code} wasOpen />;
  return (
    <GameContext.Provider value={loaded.game}>
      <OnlineMatchView session={session} seatSaved={seatSaved} club={club} />
      <SeatSwitch session={session} opened={loaded.linkedSeat} />
    </GameContext.Provider>
  );
}

export async function open({
  params: { matchID },
  match,
  isMissing,
  title,
}: Visit): Promise<FunctionComponent> {
  if (isMissing) return loadUnavailable({ matchID, code: 'match-not-found' });
  return loadMatch(matchID, match).then(
    (loaded) => () => <ConnectedMatch loaded={loaded} />,
    (error: unknown) => {
      // The browser may yet fetch what the Worker has not, such as a long record.
      if (import.meta.env.PRERENDER) return () => <LoadingPage heading={title} />;
      return loadUnavailable({ matchID, code: refusalCodeOf(error) });
    },
  );
}
