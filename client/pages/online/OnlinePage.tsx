import { useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso';
import { useLayoutEffect, useState } from 'preact/hooks';
import { cardOf } from '../../games';
import { Await } from '../../ui/Await';
import { Notice } from '../../ui/Page';
import { codeOf, fetchRecord, fetchTable } from '../../transport/lobby';
import { OnlineMatch, type Arrival } from '../../session/online-session';
import { OnlineTable } from './OnlineTable';
import { refusalText } from './refusals';
import {
  carrySeat,
  keepSeat,
  matchPath,
  seatIn,
  takeSeatFromAddress,
  type SeatKey,
} from '../../storage/seats';
import { text } from './text';

async function arrive(matchID: string): Promise<Arrival> {
  const inHistory = (history.state as { seat?: SeatKey } | null)?.seat;
  const seat = takeSeatFromAddress() ?? seatIn(matchID) ?? inHistory;
  const [table, record] = await Promise.all([fetchTable(matchID), fetchRecord(matchID)]);
  const card = cardOf(table.gameName);
  if (!card) throw new Error(`This site has no board for ${table.gameName}`);
  return { card, view: await card.load(), table, record, seat };
}

function NoMatch(): VNode {
  return <Notice title={text().noMatch} detail={text().noMatchWhy} />;
}

function failed(error: unknown): VNode {
  const code = codeOf(error);
  if (code === 'match-not-found' || code === 'match-expired') return <NoMatch />;
  return <Notice title={text().unreachable} detail={refusalText()[code]} offerReload />;
}

/** Keeps the seat once the host has accepted its key. Returns whether it will outlive the tab. */
function useKeptSeat(match: OnlineMatch): boolean {
  const [kept, setKept] = useState(true);
  const { matchID, status } = match.table.value;
  const seat = match.connection.value === 'open' ? match.seat.value : undefined;
  const { url } = useLocation();
  useLayoutEffect(() => {
    if (!seat) return;
    const stored = keepSeat({ matchID, ...seat, over: status === 'over' });
    // Where storage is blocked, the history entry still survives a reload.
    if (!stored) history.replaceState({ seat }, '');
    setKept(stored);
  }, [seat, status, url]);
  return kept;
}

/** Takes the seat along to the rematch, and goes there if it is made while this page looks on. */
function useRematch(match: OnlineMatch, madeBefore: boolean): void {
  const { route } = useLocation();
  useSignalEffect(() => {
    const table = match.table.value;
    if (table.rematch?.matchID === undefined) return;
    if (match.seat.value) carrySeat(table, match.seat.value);
    if (!madeBefore) route(matchPath(table.rematch.matchID));
  });
}

function Attend({ arrival }: { arrival: Arrival }): VNode {
  const [match] = useState(() => new OnlineMatch(arrival));
  useLayoutEffect(() => {
    // A seat link pasted over this very page changes only the fragment.
    function takeLinkedSeat(): void {
      const seat = takeSeatFromAddress();
      if (seat) match.takeSeat(seat);
    }
    match.start();
    addEventListener('hashchange', takeLinkedSeat);
    return () => {
      removeEventListener('hashchange', takeLinkedSeat);
      match.stop();
    };
  }, []);
  const seatKept = useKeptSeat(match);
  useRematch(match, arrival.table.rematch?.matchID !== undefined);

  const code = match.refusal.value?.code;
  if (code === 'match-not-found' || code === 'match-expired') return <NoMatch />;
  return <OnlineTable match={match} seatKept={seatKept} />;
}

export function OnlinePage(): VNode {
  const { matchID } = useRoute().params;
  return (
    <Await load={() => arrive(matchID)} failed={failed}>
      {(arrival) => <Attend arrival={arrival} />}
    </Await>
  );
}
