/** What the home page needs for its lists. It is fetched only when there is something to list. */
import type { DeviceMatch } from '../../../protocol/device';
import { showWaiting } from '../../notifications/waiting';
import { savedSummaries, watchSummaries } from '../../storage/summaries';
import { syncSeats } from './sync-seats';

export { yourMatchRows } from './match-rows';
export { OpenTables, YourMatches } from './MatchList';

/** Calls `onChange` whenever the rows may have changed. Returns a function that stops that. */
export function followMatches(
  reported: DeviceMatch[] | undefined,
  onChange: () => void,
): () => void {
  const stop = new AbortController();
  watchSummaries(onChange, stop.signal);
  if (reported) void syncSeats(reported, onChange, stop.signal);
  if (reported) showWaiting(savedSummaries());
  return () => stop.abort();
}
