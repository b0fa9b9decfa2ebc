/** Makes the seats in this browser's storage, and those that its cookie holds, the same. */
import { asGone, MAX_DEVICE_MATCHES, type DeviceMatch } from '../../protocol/device';
import { REMOVED } from '../../protocol/refusals';
import { savedGames } from '../storage/saved-games';
import {
  findSeat,
  removeSeat,
  restoreSeats,
  savedSeats,
  saveRematchSeat,
  wasRemoved,
  type SavedSeat,
} from '../storage/seats';
import { savedSummaries, saveReportedSummaries } from '../storage/summaries';
import { forgetMatch, linkSeat } from '../transport/device';
import { isOutage, refusalCodeOf, RefusedRequest } from '../transport/request';
import { copyFinishedMatches } from './copy-matches';

/** How many seats one refresh of the list links or forgets. Each is a request. */
const BATCH_SIZE = 20;

/** How long a running match may be missing from the host's list before it is asked about again. */
const RECHECK_MS = 5 * 60_000;

/** The seats that a request has been made about, each with the time from which it may get another. */
const tried = new Map<string, number>();

const keyOf = ({ matchID, credentials }: SavedSeat): string => `${matchID} ${credentials}`;

const wasTried = (seat: SavedSeat): boolean => Date.now() < (tried.get(keyOf(seat)) ?? 0);

function seatOf({ summary: { matchID, playerID, status }, credentials }: DeviceMatch): SavedSeat {
  return { matchID, playerID, credentials, over: status === 'over' };
}

const goneMatches = (): Set<string> =>
  new Set(savedSummaries().flatMap(({ matchID, gone }) => (gone ? matchID : [])));

/** The next seat that only storage holds, unfinished ones first. */
function nextUnlinked(reported: SavedSeat[]): SavedSeat | undefined {
  const known = new Set(reported.map(keyOf));
  const gone = goneMatches();
  const unlinked = savedSeats().filter(
    (seat) => !known.has(keyOf(seat)) && !wasTried(seat) && !gone.has(seat.matchID),
  );
  // A full list would only drop another finished match for this one.
  const hasRoom = reported.length < MAX_DEVICE_MATCHES;
  return unlinked.find(({ over }) => !over) ?? (hasRoom ? unlinked[0] : undefined);
}

/** Returns whether it is worth going on to another seat. */
async function link(seat: SavedSeat): Promise<boolean> {
  const { matchID, credentials } = seat;
  tried.set(keyOf(seat), Infinity);
  try {
    const match = await linkSeat(matchID, seat);
    if (!match) return false;
    if (match.summary.status !== 'over') tried.set(keyOf(seat), Date.now() + RECHECK_MS);
    saveReportedSummaries([match.summary]);
    saveRematchSeat(match.table, seat);
  } catch (error) {
    const code = refusalCodeOf(error);
    // `unavailable` may be this match's own fault, which must not hold up the others for good.
    if (isOutage(error) && code !== 'unavailable') tried.delete(keyOf(seat));
    if (isOutage(error)) return false;
    const isGone = ['match-not-found', 'seat-not-found', 'bad-credentials'].includes(code);
    if (!isGone || findSeat(matchID)?.credentials !== credentials) return true;
    const summary = savedSummaries().find((each) => each.matchID === matchID);
    if (code === 'match-not-found' && summary?.status === 'over')
      saveReportedSummaries([asGone(summary)]);
    // The seat stays until the match's page has tried it, and so has told its player.
    else if (summary && error instanceof RefusedRequest && error.problem === REMOVED.problem.code)
      saveReportedSummaries([
        { ...summary, status: 'waiting', yourTurn: undefined, removed: true },
      ]);
    else removeSeat(matchID);
  }
  return true;
}

/** A deleted match that the host's list has dropped needs no seat for its row, if it has a copy. */
async function dropCopiedSeats(reported: SavedSeat[]): Promise<void> {
  const gone = goneMatches();
  for (const { matchID } of reported) gone.delete(matchID);
  if (gone.size === 0) return;
  for (const { online } of (await savedGames()).games) {
    if (online && gone.has(online.matchID)) removeSeat(online.matchID);
  }
}

/** Takes the host's list into storage, and gives its seats. */
export function takeReported(matches: DeviceMatch[]): SavedSeat[] {
  const reported = matches.map(seatOf);
  restoreSeats(reported);
  saveReportedSummaries(matches.map(({ summary }) => summary));
  return reported;
}

/**
 * Takes the host's list into storage, links what it lacks, and copies the finished matches. Calls
 * `onChange` whenever the seats may have changed.
 */
export async function syncSeats(
  matches: DeviceMatch[],
  onChange: () => void,
  signal: AbortSignal,
): Promise<void> {
  const reported = takeReported(matches);
  // If one of these drops out of the list, its match may have been deleted.
  for (const seat of reported) if (!wasRemoved(seat.matchID, seat)) tried.delete(keyOf(seat));
  onChange();
  // Copy first: linking drops a seat that the host no longer knows, and its row with it.
  await copyFinishedMatches(signal);

  const stale = reported.filter((seat) => !wasTried(seat) && wasRemoved(seat.matchID, seat));
  for (const seat of stale.slice(0, BATCH_SIZE)) {
    tried.set(keyOf(seat), Infinity);
    // A seat that has taken this one's place replaces it when it is linked, below.
    if (findSeat(seat.matchID)) continue;
    const hostIsDown = await forgetMatch(seat.matchID).then(() => false, isOutage);
    if (hostIsDown || signal.aborted) return;
  }

  for (let count = 0; count < BATCH_SIZE && !signal.aborted; count++) {
    const seat = nextUnlinked(reported);
    if (!seat || !(await link(seat))) break;
    onChange();
  }
  await copyFinishedMatches(signal);
  await dropCopiedSeats(reported);
}
