/** Requests for a seat whose reply has not arrived. Sent again with its key, one gets that seat. */
import * as v from 'valibot';
import { readList, writeEntry } from './entries';

const MAX_KEPT = 20;

const pendingJoinSchema = v.object({
  matchID: v.string(),
  playerID: v.string(),
  name: v.string(),
  key: v.string(),
});

export type PendingJoin = v.InferOutput<typeof pendingJoinSchema>;

export function findPendingJoin(matchID: string): PendingJoin | undefined {
  return readList('joins', pendingJoinSchema).find((join) => join.matchID === matchID);
}

/** Without a `join`, forgets the one for this match. */
export function setPendingJoin(matchID: string, join?: PendingJoin): void {
  const others = readList('joins', pendingJoinSchema).filter((other) => other.matchID !== matchID);
  writeEntry('joins', join ? [join, ...others].slice(0, MAX_KEPT) : others);
}
