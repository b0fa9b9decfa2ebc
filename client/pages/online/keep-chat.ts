import type { PlayerID } from 'boardgame.io';
import type { ChatLog } from '../../session/chat-log';
import { saveChatLines, savedChatLines } from '../../storage/unsent-chat';

/** Restores a seat's unsent lines, and saves each change until the returned function is called. */
export function keepUnsentChat(chat: ChatLog, matchID: string, seat: PlayerID): () => void {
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
