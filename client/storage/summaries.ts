/** What this browser last knew of each of its online matches, from the host or from a match's page. */
import * as v from 'valibot';
import type { MatchSummary } from '../../protocol/device';
import { readList, watchEntry, writeEntry } from './entries';
import { matchIDSchema, savedSeats } from './seats';

/** A time that a `Date` can hold. */
export const timeSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));
export const playerSchema = v.object({ name: v.optional(v.string()), bot: v.optional(v.number()) });

export const matchSummarySchema: v.GenericSchema<unknown, MatchSummary> = v.object({
  matchID: matchIDSchema,
  gameName: v.string(),
  status: v.picklist(['waiting', 'playing', 'over']),
  playerID: v.string(),
  setup: v.optional(v.record(v.string(), v.unknown())),
  opponents: v.array(playerSchema),
  updatedAt: timeSchema,
  asOf: v.number(),
  present: v.boolean(),
  yourTurn: v.optional(v.number()),
  result: v.optional(v.picklist(['won', 'lost', 'drawn', 'aborted'])),
  rematchOfferedBy: v.optional(v.picklist(['you', 'them'])),
  offeredGame: v.optional(v.string()),
  unreadChat: v.optional(v.boolean()),
  refereed: v.optional(v.boolean()),
  gone: v.optional(v.boolean()),
  removed: v.optional(v.boolean()),
});

function ofSavedSeats(summaries: MatchSummary[]): MatchSummary[] {
  const seats = new Map(savedSeats().map(({ matchID, playerID }) => [matchID, playerID]));
  return summaries.filter(({ matchID, playerID }) => seats.get(matchID) === playerID);
}

export function savedSummaries(): MatchSummary[] {
  return ofSavedSeats(readList('summaries', matchSummarySchema));
}

/** Saves what `choose` makes of each summary and the one that is already saved for its match. */
function save(
  summaries: MatchSummary[],
  choose: (given: MatchSummary, saved: MatchSummary) => MatchSummary,
): void {
  const all = new Map(savedSummaries().map((summary) => [summary.matchID, summary]));
  for (const given of ofSavedSeats(summaries)) {
    const saved = all.get(given.matchID);
    all.set(given.matchID, saved ? choose(given, saved) : given);
  }
  writeEntry('summaries', [...all.values()]);
}

/**
 * Saves the host's summaries. The host reports no turns while a seat is connected, so then a later
 * summary from the match's page is kept. The date is always the host's.
 */
export function saveReportedSummaries(summaries: MatchSummary[]): void {
  save(summaries, (reported, saved) =>
    reported.present && saved.asOf > reported.asOf
      ? { ...saved, updatedAt: reported.updatedAt }
      : reported,
  );
}

/** Saves what a match's page shows. Looking at a match does not change its date. */
export function saveSeenSummary(summary: MatchSummary): void {
  save([summary], (seen, saved) => ({ ...seen, updatedAt: saved.updatedAt }));
}

/** Calls the listener whenever another tab saves a summary, until the signal is aborted. */
export function watchSummaries(listener: () => void, signal: AbortSignal): void {
  watchEntry('summaries', listener, signal);
}
