/** Chat lines that the host has not confirmed, kept so that leaving the page does not lose them. */
import * as v from 'valibot';
import type { ChatLog } from '../session/chat-log';
import { readList, writeEntry } from '../storage/entries';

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
function savedChatLines(): SavedLine[] {
  return readList('unsent-chat', savedLineSchema).filter(({ at }) => Date.now() - at < MAX_AGE_MS);
}

function saveChatLines(lines: SavedLine[]): void {
  writeEntry('unsent-chat', lines.slice(-MAX_KEPT));
}

/**
 * Restores a seat's unsent lines, and saves each change until the returned function is called.
 * Outside a match, any two ids will do that name the chat and the writer.
 */
export function keepUnsentChat(
  chat: Pick<ChatLog, 'restore' | 'unsent'>,
  matchID: string,
  seat: string,
): () => void {
  const own = savedChatLines().filter((line) => line.matchID === matchID && line.seat === seat);
  chat.restore(own.map(({ id, payload }) => ({ id, payload })));

  // Only what changed in this page is written, because another tab may have lines of its own.
  let before = new Set(own.map(({ id }) => id));
  return chat.unsent.subscribe((unsent) => {
    const now = new Set(unsent.map(({ id }) => id));
    const added = unsent
      .filter(({ id }) => !before.has(id))
      .map(({ id, payload }) => ({ matchID, seat, id, payload, at: Date.now() }));
    const kept = savedChatLines().filter(({ id }) => now.has(id) || !before.has(id));
    if (now.size + before.size > 0) saveChatLines([...kept, ...added]);
    before = now;
  });
}
