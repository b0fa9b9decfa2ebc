/** What an online match's page keeps: in storage, and with the cookie, which outlives storage. */
import { useSignalEffect } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import * as v from 'valibot';
import { hasSecrets } from '../../../games/secrets';
import { summaryOf } from '../../../protocol/device';
import { briefSetup } from '../../../protocol/presets';
import type { SeatKey } from '../../../protocol/table';
import { keepUnsentChat } from '../../chat/keep-chat';
import type { GameView } from '../../games/contract';
import { noteRunningMatch } from '../../records/running-matches';
import type { OnlineSession } from '../../session/online-session';
import { readList, writeEntry } from '../../storage/entries';
import { saveCopy } from '../../storage/saved-games';
import { findSeat, saveSeat, wasRemoved } from '../../storage/seats';
import { savedSummaries, saveReportedSummaries, saveSeenSummary } from '../../storage/summaries';
import { linkSeat, recoverSeat } from '../../transport/device';

const MAX_SEEN_KEPT = 100;

const seenSchema = v.object({ matchID: v.string(), stateID: v.number() });

/** How far the player has watched a match, as the id of a state. */
export function lastSeen(matchID: string): number {
  return readList('seen', seenSchema).find((seen) => seen.matchID === matchID)?.stateID ?? 0;
}

function saveSeen(matchID: string, stateID: number): void {
  const others = readList('seen', seenSchema).filter((seen) => seen.matchID !== matchID);
  writeEntry('seen', [{ matchID, stateID }, ...others].slice(0, MAX_SEEN_KEPT));
}

/** Saves the seat once the host has accepted it. Returns whether it will outlive the tab. */
function useSavedSeat(session: OnlineSession, seat: SeatKey | undefined): boolean {
  const [saved, setSaved] = useState(true);
  const { matchID, status } = session.table.value;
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

// A failed call about the cookie is not shown, since play does not depend on it.
// The next connection tries again.

/** For a page that opens without a seat: asks, beside the connection, if the cookie holds one. */
function useRecoveredSeat(session: OnlineSession, connected: boolean): void {
  const asked = useRef(session.seat.value !== undefined);
  const left = useRef(false);
  useEffect(() => () => void (left.current = true), []);
  useEffect(() => {
    if (asked.current) return;
    asked.current = true;
    const { matchID } = session.table.value;
    recoverSeat(matchID).then(
      (seat) => {
        const seated = session.seat.value ?? findSeat(matchID);
        if (seat && !seated && !left.current && !wasRemoved(matchID, seat)) session.takeSeat(seat);
      },
      () => (asked.current = false),
    );
  }, [connected]);
}

function useLinkedSeat(matchID: string, seat: SeatKey | undefined): void {
  const linked = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (!seat || linked.current === seat.credentials) return;
    linked.current = seat.credentials;
    linkSeat(matchID, seat).then(
      (match) => match && saveReportedSummaries([match.summary]),
      () => (linked.current = undefined),
    );
  }, [seat]);
}

/** Tells the home page of the turns, which the host does not report while this page is in view. */
function useSeenSummary(session: OnlineSession, seat: SeatKey | undefined): void {
  const now = session.serverNow();
  const table = session.table.value;
  const { stateID, ctx } = session.history.latest.value;
  const setup = useMemo(() => briefSetup(session.record().setupData), [session]);
  const facts = { setup, stateID, turn: ctx.turn, updatedAt: 0, asOf: 0, present: true };
  const summary = seat && summaryOf(table, seat.playerID, facts);
  // Not a plain effect, which would be skipped if the page were left at once.
  useLayoutEffect(() => {
    if (summary) saveSeenSummary({ ...summary, updatedAt: now, asOf: now });
  }, [JSON.stringify(summary)]);
}

/**
 * Saves the player's copy from the steps that this page holds, since the host may delete the match at any
 * time. If they are incomplete, or saving fails, the list of matches fetches it later.
 */
function useOwnCopy(session: OnlineSession, seat: string | undefined): void {
  const { matchID, status } = session.table.value;
  const steps = session.history.steps.value;
  useLayoutEffect(() => {
    if (seat === undefined || status !== 'over' || steps[0].stateID !== 0) return;
    const record = session.record();
    const summary = savedSummaries().find((each) => each.matchID === matchID);
    const isOwnView = record.viewer === undefined || record.viewer === seat;
    if (summary?.status === 'over' && isOwnView) saveCopy(summary, record).catch(() => {});
  }, [seat, status, steps]);
}

/** Lets other pages recognise this match, and refuse hints for it. With secrets, they could give none. */
function useNotedPositions(session: OnlineSession, view: GameView): void {
  const { matchID, status } = session.table.value;
  const isPlaying = session.seat.value !== undefined && status === 'playing';
  const steps = session.history.steps.value;
  useLayoutEffect(() => {
    if (isPlaying && !hasSecrets(view.game)) noteRunningMatch(view, matchID, steps);
  }, [isPlaying, steps]);
}

/** Keeps the match in this browser. Returns whether the seat will outlive the tab. */
export function useKeptMatch(session: OnlineSession, view: GameView): boolean {
  const { matchID } = session.table.value;
  const seat = session.seat.value?.playerID;
  const connected = session.connection.value === 'open';
  const accepted = connected ? session.seat.value : undefined;
  useSignalEffect(() => {
    if (session.seat.value) saveSeen(matchID, session.cursor.seenID.value);
  });
  useLayoutEffect(
    () => (seat === undefined ? undefined : keepUnsentChat(session.chat, matchID, seat)),
    [seat],
  );
  // In this order: a summary is kept only for a saved seat, and a copy only for a saved summary.
  const isSaved = useSavedSeat(session, accepted);
  useRecoveredSeat(session, connected);
  useLinkedSeat(matchID, accepted);
  useSeenSummary(session, accepted);
  useOwnCopy(session, accepted?.playerID);
  useNotedPositions(session, view);
  return isSaved;
}
