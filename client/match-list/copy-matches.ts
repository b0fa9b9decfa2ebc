/** Fetches this browser's own copy of each finished match in its list, while the host still has it. */
import { signal } from '@preact/signals';
import type { MatchSummary } from '../../protocol/device';
import type { MatchRecord } from '../../protocol/record';
import type { SeatKey } from '../../protocol/table';
import { saveCopy, savedGames } from '../storage/saved-games';
import { findSeat } from '../storage/seats';
import { savedSummaries } from '../storage/summaries';
import { fetchRecord, fetchSeatRecord } from '../transport/lobby';
import { isOutage, refusalCodeOf } from '../transport/request';

/** How many copies one refresh of the list fetches. Each is a request. */
const BATCH_SIZE = 20;

/** The matches that have a copy, or that the host has refused. None is asked for again until a reload. */
const asked = new Set<string>();

/** The browser has refused a copy. No more are fetched until the player makes room, or reloads. */
export const copiesRefused = signal(false);

/** The record in the seat's view or, if the seat was given up, in the spectator's. */
async function fetchOwnRecord(matchID: string, seat: SeatKey): Promise<MatchRecord> {
  try {
    return await fetchSeatRecord(matchID, seat);
  } catch (error) {
    if (refusalCodeOf(error) !== 'bad-credentials') throw error;
    return fetchRecord(matchID);
  }
}

/** Returns whether it is worth going on to another match. */
async function copy(summary: MatchSummary): Promise<boolean> {
  const { matchID } = summary;
  const seat = findSeat(matchID);
  if (!seat || asked.has(matchID)) return true;
  asked.add(matchID);
  let record: MatchRecord;
  try {
    record = await fetchOwnRecord(matchID, seat);
  } catch (error) {
    const code = refusalCodeOf(error);
    // `unavailable` may be this match's own fault, which must not hold up the others for good.
    if (code === 'offline' || code === 'too-many-requests') asked.delete(matchID);
    return !isOutage(error);
  }
  try {
    await saveCopy(summary, record);
  } catch {
    asked.delete(matchID);
    copiesRefused.value = true;
  }
  return !copiesRefused.value;
}

/** The oldest go first, as they are the next to expire. */
export async function copyFinishedMatches(stop: AbortSignal): Promise<void> {
  const finished = savedSummaries().filter(
    ({ matchID, status, gone }) => status === 'over' && !gone && !asked.has(matchID),
  );
  if (finished.length === 0 || copiesRefused.value) return;
  const { games, incomplete } = await savedGames();
  if (incomplete) return;
  for (const { online } of games) if (online) asked.add(online.matchID);
  const lacking = finished.filter(({ matchID }) => !asked.has(matchID));
  for (const summary of lacking
    .toSorted((a, b) => a.updatedAt - b.updatedAt)
    .slice(0, BATCH_SIZE)) {
    if (stop.aborted || !(await copy(summary))) return;
  }
}
