/** Keeps this page's seat with the browser's cookie, which outlives what scripts have stored. */
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { summaryOf } from '../../../protocol/device';
import type { SeatKey } from '../../../protocol/table';
import type { OnlineSession } from '../../session/online-session';
import { findSeat, wasRemoved } from '../../storage/seats';
import { saveReportedSummaries, saveSeenSummary } from '../../storage/summaries';
import { linkSeat, recoverSeat } from '../../transport/device';

// A failed call is not shown, since play does not depend on it. The next connection tries again.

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
  const facts = { stateID, turn: ctx.turn, updatedAt: 0, asOf: 0, present: true };
  const summary = seat && summaryOf(table, seat.playerID, facts);
  // Not a plain effect, which would be skipped if the page were left at once.
  useLayoutEffect(() => {
    if (summary) saveSeenSummary({ ...summary, updatedAt: now, asOf: now });
  }, [JSON.stringify(summary)]);
}

/** Call it after the hook that saves the seat. */
export function useDeviceSeat(session: OnlineSession): void {
  const connected = session.connection.value === 'open';
  const accepted = connected ? session.seat.value : undefined;
  useRecoveredSeat(session, connected);
  useLinkedSeat(session.table.value.matchID, accepted);
  useSeenSummary(session, accepted);
}
