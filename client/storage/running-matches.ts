/** The positions of the online matches that this browser's player is still playing. */
import * as v from 'valibot';
import { readList, watchEntry, writeEntry } from './entries';
import { savedSummaries, watchSummaries } from './summaries';

export const runningMatchSchema = v.object({
  matchID: v.string(),
  game: v.string(),
  /** The hashes of its last positions. Of the opening, it holds only the present one. */
  positions: v.array(v.number()),
  isInOpening: v.boolean(),
  /** Its present position in the game's written form, once a move has been made. */
  present: v.optional(v.string()),
});

type RunningMatch = v.InferOutput<typeof runningMatchSchema>;

export function runningMatches(): RunningMatch[] {
  const noted = readList('running-matches', runningMatchSchema);
  const running =
    noted.length > 0 ? savedSummaries().filter(({ status }) => status !== 'over') : [];
  return noted.filter(({ matchID }) => running.some((summary) => summary.matchID === matchID));
}

/** Calls the listener whenever another tab may have changed them, until the signal is aborted. */
export function watchRunningMatches(listener: () => void, signal: AbortSignal): void {
  watchEntry('running-matches', listener, signal);
  watchSummaries(listener, signal);
}

export function saveRunningMatch(match: RunningMatch): void {
  const others = runningMatches().filter(({ matchID }) => matchID !== match.matchID);
  writeEntry('running-matches', [match, ...others]);
}
