/** The online seats that this browser holds. There is no account, so these are a player's proof. */
import * as v from 'valibot';
import { rematchSeat, type SeatKey, type Table } from '../../protocol/table';
import { readList, writeEntry } from './entries';

export const seatKeySchema = v.object({
  playerID: v.pipe(v.string(), v.digits()),
  credentials: v.string(),
});

/** An id goes into addresses, and may come from a stranger's file. */
export const matchIDSchema = v.pipe(v.string(), v.regex(/^[\w-]+$/));

export const savedSeatSchema = v.object({
  matchID: matchIDSchema,
  ...seatKeySchema.entries,
  /** The match is finished, so linking its seat to the cookie can wait. */
  over: v.optional(v.boolean()),
});

export type SavedSeat = v.InferOutput<typeof savedSeatSchema>;

/** Newest first. */
export function savedSeats(): SavedSeat[] {
  return readList('seats', savedSeatSchema);
}

export function findSeat(matchID: string): SeatKey | undefined {
  const saved = savedSeats().find((seat) => seat.matchID === matchID);
  return saved && { playerID: saved.playerID, credentials: saved.credentials };
}

function otherSeats(matchID: string): SavedSeat[] {
  return savedSeats().filter((seat) => seat.matchID !== matchID);
}

/** Returns whether the seat will outlive this tab. */
export function saveSeat(seat: SavedSeat): boolean {
  return writeEntry('seats', [seat, ...otherSeats(seat.matchID)]);
}

/**
 * Saves a player's seat in the rematch of this table, where the same credentials hold. Returns that
 * seat, or nothing if there is no rematch or the seat was saved before, even if since given up.
 */
export function saveRematchSeat({ rematch, seats }: Table, seat: SeatKey): SavedSeat | undefined {
  const matchID = rematch?.matchID;
  if (matchID === undefined || findSeat(matchID) || wasRemoved(matchID, seat)) return undefined;
  const playerID = rematchSeat(seat.playerID, seats.length);
  const next = { matchID, playerID, credentials: seat.credentials };
  saveSeat(next);
  return next;
}

/** How many removed seats are remembered. */
const MAX_REMOVED = 50;

function removedSeats(): SavedSeat[] {
  return readList('removed-seats', savedSeatSchema);
}

/** Also notes the seat as removed, since the host's list may still hold it for a while. */
export function removeSeat(matchID: string): void {
  const removed = savedSeats().filter((seat) => seat.matchID === matchID);
  writeEntry('removed-seats', [...removed, ...removedSeats()].slice(0, MAX_REMOVED));
  writeEntry('seats', otherSeats(matchID));
}

export function wasRemoved(matchID: string, { credentials }: SeatKey): boolean {
  return removedSeats().some(
    (seat) => seat.matchID === matchID && seat.credentials === credentials,
  );
}

/** Adds seats that storage has lost. None replaces a saved seat, or brings back a removed one. */
export function restoreSeats(seats: SavedSeat[]): void {
  const saved = savedSeats();
  const held = new Set(saved.map(({ matchID }) => matchID));
  const lost = seats.filter((seat) => !held.has(seat.matchID) && !wasRemoved(seat.matchID, seat));
  if (lost.length > 0) writeEntry('seats', [...saved, ...lost]);
}
