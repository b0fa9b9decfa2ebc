import { useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { hasSecrets } from '../../../games/secrets';
import type { RefusalCode } from '../../../protocol/refusals';
import { GameContext } from '../../games/context';
import type { GameView } from '../../games/contract';
import { noteRunningMatch } from '../../records/running-matches';
import { OnlineSession } from '../../session/online-session';
import { setPendingJoin } from '../../storage/joins';
import { findSeat, removeSeat, saveRematchSeat, saveSeat, wasRemoved } from '../../storage/seats';
import { lastSeen, saveSeen } from '../../storage/seen';
import { fetchRecord, fetchSeatRecord, refusalCodeOf } from '../../transport/lobby';
import { Await } from '../../ui/Await';
import { Notice } from '../../ui/Page';
import { matchPath } from '../../ui/paths';
import { refusalText } from '../../ui/refusals';
import { GoneMatch } from './GoneMatch';
import { keepUnsentChat } from './keep-chat';
import { loadMatch, type LoadedMatch } from './load-match';
import { useDeviceSeat } from './device-seat';
import { OnlineMatchView } from './OnlineMatchView';
import { CopyOr, useOwnCopy } from './own-copy';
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

function isGone(code: RefusalCode): boolean {
  return code === 'match-not-found' || code === 'match-expired';
}

interface UnavailableProps {
  matchID: string;
  code: RefusalCode;
  wasOpen?: boolean;
}

/** What stands in for a match that is gone, or out of reach. */
function Unavailable({ matchID, code, wasOpen }: UnavailableProps): VNode {
  useLayoutEffect(() => {
    if (isGone(code)) setPendingJoin(matchID);
  }, []);
  return (
    <CopyOr matchID={matchID}>
      {isGone(code) ? (
        <GoneMatch matchID={matchID} wasOpen={wasOpen} />
      ) : (
        <Notice title={text().unreachable} detail={refusalText()[code]} offerReload />
      )}
    </CopyOr>
  );
}

/** Saves the seat once the host has accepted it. Returns whether it will outlive the tab. */
function useSavedSeat(session: OnlineSession): boolean {
  const [saved, setSaved] = useState(true);
  const { matchID, status } = session.table.value;
  const seat = session.connection.value === 'open' ? session.seat.value : undefined;
  const { url } = useLocation();
  const savedKey = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (!seat) return;
    // Another tab has deleted the match since, and connecting again must not bring it back.
    const isDeleted = !findSeat(matchID) && wasRemoved(matchID, seat);
    if (isDeleted && savedKey.current === seat.credentials) return;
    savedKey.current = seat.credentials;
    const stored = saveSeat({ matchID, ...seat, over: status === 'over' });
    // Where storage is blocked, the tab's history entry still survives a reload.
    if (!stored) history.replaceState({ seat }, '');
    setSaved(stored);
  }, [seat, status, url]);
  return saved;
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

/** Lets the other pages recognise this match while it runs. No engine can use a seat's view of secrets. */
function useNotedPositions(session: OnlineSession, view: GameView): void {
  const { matchID, status } = session.table.value;
  const isPlaying = session.seat.value !== undefined && status === 'playing';
  const steps = session.history.steps.value;
  useLayoutEffect(() => {
    if (isPlaying && !hasSecrets(view.game)) noteRunningMatch(view, matchID, steps);
  }, [isPlaying, steps]);
}

function ConnectedMatch({ loaded }: { loaded: LoadedMatch }): VNode {
  const [session] = useState(() => openSession(loaded));
  useLayoutEffect(() => {
    session.start();
    return () => session.stop();
  }, []);
  useSignalEffect(() => {
    if (session.seat.value) saveSeen(loaded.table.matchID, session.cursor.seenID.value);
  });
  const seat = session.seat.value?.playerID;
  useLayoutEffect(
    () =>
      seat === undefined ? undefined : keepUnsentChat(session.chat, loaded.table.matchID, seat),
    [seat],
  );
  const seatSaved = useSavedSeat(session);
  useDeviceSeat(session);
  useOwnCopy(session);
  useNotedPositions(session, loaded.game.view);
  useRematch(session, loaded.table.rematch?.matchID !== undefined);

  const code = session.refusal.value?.code;
  if (code && isGone(code))
    return <Unavailable matchID={loaded.table.matchID} code={code} wasOpen />;
  return (
    <GameContext.Provider value={loaded.game}>
      <OnlineMatchView session={session} seatSaved={seatSaved} />
      <SeatSwitch session={session} opened={loaded.linkedSeat} />
    </GameContext.Provider>
  );
}

export function OnlinePage(): VNode {
  const { matchID } = useRoute().params;
  return (
    <Await
      load={() => loadMatch(matchID)}
      failed={(error) => <Unavailable matchID={matchID} code={refusalCodeOf(error)} />}
    >
      {(loaded) => <ConnectedMatch loaded={loaded} />}
    </Await>
  );
}
