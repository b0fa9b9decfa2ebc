import type { PlayerID } from 'boardgame.io';
import { useEffect, useState } from 'preact/hooks';
import type { OnlineSession } from '../../session/online-session';
import { findPendingJoin, setPendingJoin, type PendingJoin } from '../../storage/joins';
import { saveSeat } from '../../storage/seats';
import { isOutage, joinMatch, newRequestKey, refusalCodeOf } from '../../transport/lobby';
import { saveName } from '../../ui/player-name';

export interface Joining {
  busy: boolean;
  join(seat: PlayerID, name: string): void;
}

/**
 * Takes a seat. The request is stored until the host has answered it, and is sent again whenever
 * the page connects, because the host may have given the seat although its reply was lost.
 */
export function useJoining(session: OnlineSession): Joining {
  const [busy, setBusy] = useState(false);
  const table = session.table.value;
  const { matchID } = table;

  async function send(join: PendingJoin): Promise<void> {
    setBusy(true);
    setPendingJoin(matchID, join);
    try {
      const seat = await joinMatch(table, join.playerID, join.name, join.key);
      saveSeat({ matchID, ...seat });
      setPendingJoin(matchID);
      saveName(join.name);
      session.takeSeat(seat);
    } catch (error) {
      if (!isOutage(error)) setPendingJoin(matchID);
      session.showRefusal(refusalCodeOf(error));
    }
    setBusy(false);
  }

  const connected = session.connection.value === 'open';
  useEffect(() => {
    const pending = connected && !busy && !session.seat.value && findPendingJoin(matchID);
    if (pending) void send(pending);
  }, [connected]);

  return {
    busy,
    join(playerID, name) {
      const key = findPendingJoin(matchID)?.key ?? newRequestKey();
      void send({ matchID, playerID, name, key });
    },
  };
}
