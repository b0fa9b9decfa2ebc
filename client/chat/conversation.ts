import * as v from 'valibot';
import type { UnsentLine } from '../session/chat-log';
import { readList, storedSetting, writeEntry } from '../storage/entries';
import { text } from './text';

export const [chatMuted, setChatMuted] = storedSetting('chatMuted', v.boolean(), false);

export interface Line {
  /** Counts up through the conversation. */
  serial: number;
  /** The sender's name. */
  name: string;
  own: boolean;
  payload?: unknown;
}

/** A chat as it stands now, wherever it is held. */
export interface Conversation {
  /** What the draft and the read mark are kept under. */
  key: string;
  lines: Line[];
  unsent: UnsentLine[];
  maySpeak: boolean;
  connected: boolean;
  say(payload: unknown): void;
  resend(): void;
}

/** A phrase travels as a code, so that each reader sees it in their own language. */
export function wordsOf(payload: unknown): string | undefined {
  if (typeof payload === 'string') return payload;
  const phrase = (payload as { phrase?: unknown } | null | undefined)?.phrase;
  return Object.entries(text().phrases).find(([code]) => code === phrase)?.[1];
}

const MAX_MARKS_KEPT = 100;

const markSchema = v.object({ key: v.string(), serial: v.number() });

/** On a device that has never shown the chat, whoever wrote a line has read those before it. */
export function unreadLines({ key, lines }: Conversation): Line[] {
  const mark = readList('chat-read', markSchema).find((each) => each.key === key);
  const read = (mark ?? lines.findLast(({ own }) => own))?.serial ?? 0;
  return lines.filter(({ serial, own, payload }) => serial > read && !own && wordsOf(payload));
}

export function markRead({ key, lines }: Conversation): void {
  const marks = readList('chat-read', markSchema);
  const serial = lines.at(-1)?.serial ?? 0;
  if (marks.some((mark) => mark.key === key && mark.serial >= serial)) return;
  const others = marks.filter((mark) => mark.key !== key);
  writeEntry('chat-read', [{ key, serial }, ...others].slice(0, MAX_MARKS_KEPT));
}
