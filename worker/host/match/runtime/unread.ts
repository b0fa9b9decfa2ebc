// Counts the bytes that sockets may still hold in memory. The runtime queues whatever is sent, with
// no limit and no way to ask how much, so a byte counts until the client proves that it has read it.
//
// The counts are not stored: an object does not hibernate while it has anything queued.

import { receiptFor } from '../../../../protocol/frames';
import type { Limits } from '../../../../protocol/limits';
import { randomText } from '../../secrets';
import type { Viewer } from '../core/views';
import type { Attachment } from './connection';

/** A client that gives receipts is sent a mark after this many bytes. */
const MARK_BYTES = 16_384;

/** What a socket may have unread although its budget is spent. One that reads stays below it. */
const SLACK_BYTES = 4 * MARK_BYTES;

/** A socket of another format gets whole states, so it may have this many times as much unread. */
const WHOLE_STATES_FACTOR = 8;

/**
 * A client can say that it closes, stay connected and never read, which looks like any other close.
 * So when a socket goes with much unread, that is held against new ones for a time. A seat's time is
 * short, because a client without receipts always goes with its whole sync unread.
 */
const HOLD = { overBytes: 500_000, seatMs: 60_000, spectatorMs: 600_000 };

/** What the sockets of one seat, or of all spectators, have unread, until each has gone. */
export class UnreadBudget {
  bytes = 0;
  readonly limit: number;
  /** For one socket, beyond the sync that answered its hello. */
  readonly socketLimit: number;
  readonly #holdMs: number;
  #held: { bytes: number; until: number }[] = [];

  constructor(viewer: Viewer, limits: Limits) {
    this.limit = viewer === null ? limits.unreadSpectatorBytes : limits.unreadSeatBytes;
    this.socketLimit = limits.unreadSocketBytes;
    this.#holdMs = viewer === null ? HOLD.spectatorMs : HOLD.seatMs;
  }

  /** New sockets stop short of the limit, so that their syncs do not close those still reading. */
  hasRoomForSync(): boolean {
    this.#held = this.#held.filter(({ until }) => until > Date.now());
    return this.#held.reduce((sum, { bytes }) => sum + bytes, this.bytes) < this.limit * 0.75;
  }

  /** A socket has gone with this much unread. */
  hold(bytes: number): void {
    if (bytes > HOLD.overBytes) this.#held.push({ bytes, until: Date.now() + this.#holdMs });
  }
}

/** One socket's count. Positions are in bytes from the first that it was sent. */
export class UnreadCounter {
  readonly #budget: UnreadBudget;
  readonly #givesReceipts: boolean;
  readonly #limit: number;
  #sent = 0;
  #read = 0;
  #firstSyncEnd: number | undefined;
  /** There is one mark at a time, so receipts come no faster than round trips. */
  #awaited: { receipt: string; position: number } | undefined;

  /** A socket that `isNew` has yet to get the answer to its hello. */
  constructor(budget: UnreadBudget, { receipts, format }: Attachment, { isNew = false }) {
    this.#budget = budget;
    this.#givesReceipts = receipts ?? false;
    this.#limit = budget.socketLimit * (format === undefined ? 1 : WHOLE_STATES_FACTOR);
    this.#firstSyncEnd = isNew ? undefined : 0;
  }

  /** Counts bytes that are about to be sent, or returns false if they must not be. */
  add(bytes: number): boolean {
    const budget = this.#budget;
    const end = this.#sent + bytes;
    if (this.#firstSyncEnd === undefined) this.#firstSyncEnd = end;
    else if (end - Math.max(this.#read, this.#firstSyncEnd) > this.#limit) return false;
    else if (budget.bytes + bytes > budget.limit && end - this.#read > SLACK_BYTES) return false;
    this.#sent = end;
    budget.bytes += bytes;
    return true;
  }

  /** A mark to send now, if one is due. It cannot be guessed, so only a reader can return it. */
  takeMark(): string | undefined {
    const isDue = this.#givesReceipts && !this.#awaited && this.#sent - this.#read >= MARK_BYTES;
    if (!isDue) return undefined;
    const mark = randomText();
    this.#awaited = { receipt: receiptFor(mark), position: this.#sent };
    return mark;
  }

  /** Whether this message is the awaited receipt. If so, what came before its mark is read. */
  confirm(message: unknown): boolean {
    if (!this.#awaited || message !== this.#awaited.receipt) return false;
    this.#readUpTo(this.#awaited.position);
    return true;
  }

  /** The socket has gone. */
  release(): void {
    this.#budget.hold(this.#sent - this.#read);
    this.#readUpTo(this.#sent);
  }

  #readUpTo(position: number): void {
    this.#budget.bytes -= position - this.#read;
    this.#read = position;
    this.#awaited = undefined;
  }
}
