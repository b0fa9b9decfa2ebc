/** Chat lines that the host has not confirmed, kept so that leaving the page does not lose them. */
import * as v from 'valibot';
import { readList, writeEntry } from './entries';

const MAX_KEPT = 20;

/** A line that the host refuses for good is not tried for ever. */
const MAX_AGE_MS = 7 * 24 * 3600_000;

const savedLineSchema = v.object({
  matchID: v.string(),
  seat: v.string(),
  id: v.string(),
  payload: v.unknown(),
  at: v.number(),
});

type SavedLine = v.InferOutput<typeof savedLineSchema>;

/** Oldest first. */
export function savedChatLines(): SavedLine[] {
  return readList('unsent-chat', savedLineSchema).filter(({ at }) => Date.now() - at < MAX_AGE_MS);
}

export function saveChatLines(lines: SavedLine[]): void {
  writeEntry('unsent-chat', lines.slice(-MAX_KEPT));
}
