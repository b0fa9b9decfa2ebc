// The messages on a match's socket, in both directions.

import type { ChatMessage, FilteredMetadata, LogEntry, PlayerID, State } from 'boardgame.io';
import type { Delta } from './delta';
import type { IntentFrame } from './intent';
import type { Refusal } from './refusals';
import type { Table, TableAction } from './table';

/** Raised whenever a tab from before a deploy would misread a frame. */
export const PROTOCOL_VERSION = 1;

/** Heartbeats are plain text, not JSON. Cloudflare answers them without waking the match. */
export const PING = 'ping';
export const PONG = 'pong';

/** A receipt is plain text too: this, and then the mark that it answers. */
export const RECEIPT_PREFIX = 'read:';

export function receiptFor(mark: string): string {
  return RECEIPT_PREFIX + mark;
}

export function socketPath(matchID: string): string {
  return `/api/matches/${encodeURIComponent(matchID)}/socket`;
}

/** The first frame of a socket. Without a `playerID` it watches. */
export interface Hello {
  type: 'hello';
  protocol: number;
  game: string;
  playerID?: PlayerID;
  credentials?: string;
  /** For the match that a permissive host makes if there is none. */
  numPlayers?: number;
  /** The page is out of view. A `visibility` frame tells of any change. */
  hidden?: boolean;
  /** The client takes a long log in `log` frames before the sync. */
  pages?: boolean;
  /** The client answers each `mark` frame with a receipt. */
  receipts?: boolean;
  /** The client takes the `intent` frames of other seats. */
  intents?: boolean;
  /** The client reads frames in the shorthand of shorthand.ts. */
  shorthand?: boolean;
  /** The client answers a `remind` frame with a `wake`. */
  wakes?: boolean;
}

/** The sync's `accepts`. Clients that are already out there send these frames only if it lists them. */
export const OPTIONAL_FRAMES = ['intent', 'pace'] as const;

/** The highest `speed` of a `pace` frame, which leaves next to nothing of a wait. */
export const MAX_SPEED = 100;

/** What a player does in the game itself. */
export type Play = (
  | { type: 'move' | 'event'; name: string; args: unknown[] }
  | { type: 'undo' | 'redo' }
) & {
  /** The id of the state that the player acted on. */
  stateID: number;
  /** How long the client had that state. The rest of the time that the host saw pass was lag. */
  thinkMs?: number;
  /** For a play made in one go with earlier ones: the state before the first, and how many they were. */
  follows?: { stateID: number; plays: number };
};

export interface ChatFrame {
  type: 'chat';
  id: string;
  payload?: unknown;
  /** The line may have arrived before. The host drops it if it has this seat's line of that `id`. */
  resent?: boolean;
}

export type ClientFrame =
  | Hello
  | Play
  | { type: 'act'; action: TableAction }
  | ChatFrame
  | IntentFrame
  /** How many times faster than life this client shows the moves of bots. */
  | { type: 'pace'; speed: number }
  | { type: 'visibility'; hidden: boolean }
  | { type: 'time' }
  | { type: 'wake' };

export interface ChatLine extends ChatMessage {
  /** Counts up through the match, so that a client can skip a line that it already has. */
  serial: number;
  /** The name of a sender who has since left the seat. */
  senderName?: string;
  /** It was written before this rematch. */
  earlier?: boolean;
}

/** The whole match as one seat, or a spectator, may see it. */
export interface Sync {
  type: 'sync';
  state: State;
  initialState: State;
  log: LogEntry[];
  players: FilteredMetadata;
  table: Table;
  chat: ChatLine[];
  /** Apart from `chat`, since a program must not take them for what was said in this match. */
  earlierChat?: ChatLine[];
  now: number;
  accepts: typeof OPTIONAL_FRAMES;
}

/** Whatever changed since the frame before. */
export interface Update {
  type: 'update';
  state?: Delta;
  /** The new log entries, as a change to those of the previous state: see `lastEntries`. */
  log?: Delta;
  players?: FilteredMetadata;
  table?: Delta;
}

export type ServerFrame =
  | Sync
  | Update
  /** Entries that belong before those of the next sync's `log`. */
  | { type: 'log'; entries: LogEntry[] }
  | { type: 'mark'; mark: string }
  | { type: 'chat'; line: ChatLine }
  | (IntentFrame & { playerID: PlayerID })
  | { type: 'time'; now: number }
  /** Asks for a `wake` after this long, unless a new state or another `remind` comes first. */
  | { type: 'remind'; inMs: number }
  | ({ type: 'refusal' } & Refusal);

/** The entries that led to `state`. The next ones mostly repeat them, so they are sent as a delta. */
export function lastEntries(log: LogEntry[], state: State): LogEntry[] {
  return log.slice(log.findLastIndex((entry) => entry._stateID !== state._stateID - 1) + 1);
}
