import type { PlayerID } from 'boardgame.io';
import { useEffect, useState } from 'preact/hooks';
import type { RefusalCode } from '../../../protocol/refusals';
import type { OnlineSession } from '../../session/online-session';
import { findPendingJoin, setPendingJoin, type PendingJoin } from '../../storage/joins';
import { saveSeat } from '../../storage/seats';
import { retryDelayMs } from '../../transport/backoff';
import { joinMatch } from '../../transport/lobby';
import { isOutage, newRequestKey, refusalCodeOf } from '../../transport/request';
import { saveName } from '../../ui/player-name';
import { useTimeout } from '../../ui/timers';

const FIRST_RETRY_MS = 3000;

/** After this many failures, some five minutes, only a tap or a new connection tries again. */
const MAX_FAILURES = 12;

export interface Joining {
  /** Whether a request is on its way. */
  busy: boolean;
  /** Whether a request has gone unanswered, so that the seat may or may not be this person's. */
  unanswered: boolean;
  /** Set if the host did answer the last request, and only asked for it to come again later. */
  refusal?: RefusalCode;
  retry(): void;
  join(seat: PlayerID, name: string): void;
}

/**
 * Takes a seat. The request is stored until the host has answered it, and is sent again after a
 * wait and whenever the page connects: the host may have given the seat although its reply was lost.
 */
export function useJoining(session: OnlineSession): Joining {
  const [busy, setBusy] = useState(false);
  const [failures, setFailures] = useState(0);
  const [refusal, setRefusal] = useState<RefusalCode>();
  const table = session.table.value;
  const { matchID, gameName } = table;

  async function send(join: PendingJoin): Promise<void> {
    setBusy(true);
    session.dropRefusal();
    setPendingJoin(matchID, join);
    try {
      const seat = await joinMatch(table, join.playerID, join.name, join.key);
      saveSeat({ matchID, ...seat });
      setPendingJoin(matchID);
      saveName(join.name);
      session.takeSeat(seat);
    } catch (error) {
      if (isOutage(error)) {
        const code = refusalCodeOf(error);
        setRefusal(code === 'offline' || code === 'unavailable' ? undefined : code);
        setFailures((count) => count + 1);
      } else {
        setPendingJoin(matchID);
        setFailures(0);
        session.showRefusal(refusalCodeOf(error));
      }
    }
    setBusy(false);
  }

  function retry(): void {
    const pending = !busy && !session.seat.value && findPendingJoin(matchID);
    if (pending) void send(pending);
    else if (!busy) setFailures(0);
  }

  const connected = session.connection.value === 'open';
  useEffect(() => {
    if (connected) retry();
  }, [connected]);
  const retries = connected && !busy && failures < MAX_FAILURES;
  useTimeout(retries && failures, retryDelayMs(failures, FIRST_RETRY_MS), retry);

  return {
    busy,
    unanswered: failures > 0 && !session.seat.value,
    refusal,
    retry,
    join(playerID, name) {
      const key = findPendingJoin(matchID)?.key ?? newRequestKey();
      void send({ matchID, playerID, name, key, asked: { gameName, at: Date.now() } });
    },
  };
}
