/** Requests for a seat whose reply has not arrived. Sent again with its key, one gets that seat. */
import * as v from 'valibot';
import { readList, writeEntry } from './entries';
import { matchIDSchema } from './seats';
import { timeSchema } from './summaries';

const MAX_KEPT = 20;

export const pendingJoinSchema = v.object({
  matchID: matchIDSchema,
  playerID: v.string(),
  name: v.string(),
  key: v.string(),
  /** For "Your matches". Older entries lack it. */
  asked: v.optional(v.object({ gameName: v.string(), at: timeSchema })),
});

export type PendingJoin = v.InferOutput<typeof pendingJoinSchema>;

export function pendingJoins(): PendingJoin[] {
  return readList('joins', pendingJoinSchema);
}

export function findPendingJoin(matchID: string): PendingJoin | undefined {
  return pendingJoins().find((join) => join.matchID === matchID);
}

/** Without a `join`, forgets the one for this match. */
export function setPendingJoin(matchID: string, join?: PendingJoin): void {
  const others = pendingJoins().filter((other) => other.matchID !== matchID);
  writeEntry('joins', join ? [join, ...others].slice(0, MAX_KEPT) : others);
}
