import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { seatNow, type SeatKey } from '../../../protocol/table';
import { nameOf } from '../../match-view/names';
import type { OnlineSession } from '../../session/online-session';
import { Confirm } from '../../ui/Confirm';
import { takeSeatFromAddress } from './load-match';
import { text } from './text';

interface SeatSwitchProps {
  session: OnlineSession;
  /** The seat of the link by which the page was opened. */
  opened?: SeatKey;
}

/** Follows seat links. A browser holds one seat in a match, so it asks before giving one up. */
export function SeatSwitch({ session, opened }: SeatSwitchProps): VNode | null {
  const [wanted, setWanted] = useState<SeatKey>();

  useLayoutEffect(() => {
    function follow(given: SeatKey | undefined): void {
      const held = session.seat.value;
      if (!given) return;
      const linked = { ...given, playerID: seatNow(session.table.value, given.playerID) };
      if (!session.table.value.seats[Number(linked.playerID)])
        session.showRefusal('seat-not-found');
      else if (held && held.playerID !== linked.playerID) setWanted(linked);
      else if (held?.credentials !== linked.credentials) session.takeSeat(linked);
    }
    // A seat link pasted over this very page changes only the fragment, so nothing reloads.
    const followAddress = () => follow(takeSeatFromAddress());
    follow(opened);
    addEventListener('hashchange', followAddress);
    return () => removeEventListener('hashchange', followAddress);
  }, []);

  const held = session.seat.value;
  if (!wanted) return null;
  const linkedName = nameOf(session, wanted.playerID);
  return (
    <Confirm
      title={text().switchSeat}
      consequence={text().switchSeatHelp(linkedName, held && nameOf(session, held.playerID))}
      no={text().keepSeat}
      onYes={() => session.takeSeat(wanted)}
      onClose={() => setWanted(undefined)}
    />
  );
}
