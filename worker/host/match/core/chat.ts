// A match's chat: its recent lines, and how many each seat has written.

import type { PlayerID } from 'boardgame.io';
import type { ChatFrame, ChatLine } from '../../../../protocol/frames';
import type { Limits } from '../../../../protocol/limits';
import { Refused } from '../../refused';
import type { StoredChat } from './model';

/** The chat with a seat's new line last, or nothing if that line is a copy. */
export function withLine(
  { lines, counts }: StoredChat,
  sender: PlayerID,
  { id, payload, resent }: ChatFrame,
  { chatHistory, chatLinesPerSeat }: Limits,
): StoredChat | undefined {
  if (resent && lines.some((line) => line.id === id && line.sender === sender)) return undefined;
  const count = (counts[sender] ?? 0) + 1;
  if (count > chatLinesPerSeat) {
    throw new Refused(
      'allowance-spent',
      `A seat may write ${chatLinesPerSeat} chat lines in a match`,
    );
  }
  const line = { serial: (lines.at(-1)?.serial ?? 0) + 1, id, sender, payload };
  // The last line is kept even with a `chatHistory` of 0, since the next serial follows from it.
  const kept = [...lines, line].slice(-Math.max(chatHistory, 1));
  return { lines: kept, counts: { ...counts, [sender]: count } };
}

/**
 * The chat with a leaver's name on their lines, so that those do not pass for the next occupant's.
 * Nothing if the leaver wrote none.
 */
export function withLeaverNamed(
  chat: StoredChat,
  seat: PlayerID,
  senderName: string | undefined,
): StoredChat | undefined {
  const isTheirs = (line: ChatLine) => line.sender === seat && line.senderName === undefined;
  if (!chat.lines.some(isTheirs)) return undefined;
  const lines = chat.lines.map((line) => (isTheirs(line) ? { ...line, senderName } : line));
  return { ...chat, lines };
}
