/** How far this browser's player has watched each online match, as the id of a state. */
import * as v from 'valibot';
import { readList, writeEntry } from './entries';

const MAX_KEPT = 100;

const seenSchema = v.object({ matchID: v.string(), stateID: v.number() });

export function lastSeen(matchID: string): number {
  return readList('seen', seenSchema).find((seen) => seen.matchID === matchID)?.stateID ?? 0;
}

export function saveSeen(matchID: string, stateID: number): void {
  const others = readList('seen', seenSchema).filter((seen) => seen.matchID !== matchID);
  writeEntry('seen', [{ matchID, stateID }, ...others].slice(0, MAX_KEPT));
}
