// A match's recent chat lines.

import type { PlayerID } from 'boardgame.io';
import type { ChatFrame, ChatLine } from '../../../protocol/frames';
import type { Limits } from '../../../protocol/limits';

/** The lines with a seat's new one last, or nothing if that one is a copy. */
export function withLine(
  lines: ChatLine[],
  sender: PlayerID,
  { id, payload, resent }: ChatFrame,
  limits: Limits,
): ChatLine[] | undefined {
  if (resent && lines.some((line) => line.id === id && line.sender === sender)) return undefined;
  const line = { serial: (lines.at(-1)?.serial ?? 0) + 1, id, sender, payload };
  // The last line is kept even with a `chatHistory` of 0, since the next serial follows from it.
  return [...lines, line].slice(-Math.max(limits.chatHistory, 1));
}

/**
 * The lines with a leaver's name on theirs, so that they do not pass for the next occupant's.
 * Nothing if the leaver wrote none.
 */
export function withLeaverNamed(
  lines: ChatLine[],
  seat: PlayerID,
  senderName: string | undefined,
): ChatLine[] | undefined {
  const isTheirs = (line: ChatLine) => line.sender === seat && line.senderName === undefined;
  if (!lines.some(isTheirs)) return undefined;
  return lines.map((line) => (isTheirs(line) ? { ...line, senderName } : line));
}
