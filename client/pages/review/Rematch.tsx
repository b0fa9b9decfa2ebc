import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Table } from '../../../protocol/table';
import { useGame } from '../../games/context';
import { titleOf } from '../../games/describe';
import { findSeat, saveRematchSeat } from '../../storage/seats';
import { MatchSocket } from '../../transport/match-socket';
import { Button } from '../../ui/Button';
import { matchPath } from '../../ui/paths';
import { text } from '../online/text';

/** Keeps the reviewer at the table of an online match, to see a rematch offered and to follow it. */
export function Rematch({ matchID }: { matchID: string }): VNode | null {
  const { game } = useGame().view;
  const { route } = useLocation();
  const [seat] = useState(() => findSeat(matchID));
  const [rematch, setRematch] = useState<Table['rematch']>();
  const here = useRef({ sawOffer: false, accepted: false }).current;
  const [socket] = useState(() => {
    function onTable(table: Table): void {
      setRematch(table.rematch);
      if (!seat || !table.rematch) return;
      saveRematchSeat(table, seat);
      if (table.rematch.matchID === undefined) here.sawOffer = true;
      else if (here.sawOffer) route(matchPath(table.rematch.matchID));
    }
    // The match's own page knows what to say when a rematch cannot be made.
    const onRefusal = () => here.accepted && route(matchPath(matchID));
    return new MatchSocket({ server: location.origin }, { onTable, onRefusal });
  });
  useEffect(() => {
    socket.open(matchID, { game: game.name, ...seat });
    return () => socket.close();
  }, []);

  function accept(): void {
    here.accepted = true;
    socket.act({ type: 'rematch', terms: rematch?.terms });
  }

  if (rematch?.matchID !== undefined)
    return <Button label={text().rematchGo} href={matchPath(rematch.matchID)} />;
  if (!rematch || !seat) return null;
  if (rematch.wantedBy.includes(seat.playerID))
    return <span class="soft">{text().rematchSent}</span>;
  const label = rematch.terms
    ? `${text().accept}: ${titleOf(rematch.terms.gameName)}`
    : text().rematchAccept;
  return <Button look="primary" label={label} onClick={accept} />;
}
