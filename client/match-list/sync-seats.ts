/** Makes the seats in this browser's storage, and those that its cookie holds, the same. */
import { MAX_DEVICE_MATCHES, type DeviceMatch } from '../../protocol/device';
import {
  findSeat,
  removeSeat,
  restoreSeats,
  savedSeats,
  saveRematchSeat,
  wasRemoved,
  type SavedSeat,
} from '../storage/seats';
import { saveReportedSummaries } from '../storage/summaries';
import { forgetMatch, linkSeat } from '../transport/device';
import { isOutage, refusalCodeOf } from '../transport/lobby';

/** How many seats one refresh of the list links or forgets. Each is a request. */
const BATCH_SIZE = 20;

/** The seats that a request has been made about. None gets a second until the page is reloaded. */
const tried = new Set<string>();

const keyOf = ({ matchID, credentials }: SavedSeat): string => `${matchID} ${credentials}`;

function seatOf({ summary: { matchID, playerID, status }, credentials }: DeviceMatch): SavedSeat {
  return { matchID, playerID, credentials, over: status === 'over' };
}

/** The next seat that only storage holds, unfinished ones first. */
function nextUnlinked(reported: SavedSeat[]): SavedSeat | undefined {
  const known = new Set([...tried, ...reported.map(keyOf)]);
  const unlinked = savedSeats().filter((seat) => !known.has(keyOf(seat)));
  // A full list would only drop another finished match for this one.
  const hasRoom = reported.length < MAX_DEVICE_MATCHES;
  return unlinked.find(({ over }) => !over) ?? (hasRoom ? unlinked[0] : undefined);
}

/** Returns whether it is worth going on to another seat. */
async function link(seat: SavedSeat): Promise<boolean> {
  const { matchID, credentials } = seat;
  tried.add(keyOf(seat));
  try {
    const match = await linkSeat(matchID, seat);
    if (!match) return false;
    saveReportedSummaries([match.summary]);
    saveRematchSeat(match.table, seat);
  } catch (error) {
    const code = refusalCodeOf(error);
    // `unavailable` may be this match's own fault, which must not hold up the others for good.
    if (isOutage(error) && code !== 'unavailable') tried.delete(keyOf(seat));
    if (isOutage(error)) return false;
    const isGone = ['match-not-found', 'seat-not-found', 'bad-credentials'].includes(code);
    if (isGone && findSeat(matchID)?.credentials === credentials) removeSeat(matchID);
  }
  return true;
}

/** Takes the host's list into storage, then links what it lacks. Calls `onChange` after each step. */
export async function syncSeats(
  matches: DeviceMatch[],
  onChange: () => void,
  signal: AbortSignal,
): Promise<void> {
  const reported = matches.map(seatOf);
  restoreSeats(reported);
  saveReportedSummaries(matches.map(({ summary }) => summary));
  onChange();

  const stale = reported.filter(
    (seat) => !tried.has(keyOf(seat)) && wasRemoved(seat.matchID, seat),
  );
  for (const seat of stale.slice(0, BATCH_SIZE)) {
    tried.add(keyOf(seat));
    // A seat that has taken this one's place replaces it when it is linked, below.
    if (findSeat(seat.matchID)) continue;
    const hostIsDown = await forgetMatch(seat.matchID).then(() => false, isOutage);
    if (hostIsDown || signal.aborted) return;
  }

  for (let count = 0; count < BATCH_SIZE && !signal.aborted; count++) {
    const seat = nextUnlinked(reported);
    if (!seat || !(await link(seat))) return;
    onChange();
  }
}
