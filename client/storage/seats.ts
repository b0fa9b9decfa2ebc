import type { PlayerID } from 'boardgame.io';
import { rematchSeat, type Table } from '../../protocol/table';
import { recall, store } from './entries';

export interface SeatKey {
  playerID: PlayerID;
  credentials: string;
}

export interface KeptSeat extends SeatKey {
  matchID: string;
  /** A finished match need not be asked about again. */
  over?: boolean;
}

/** The seats that this browser holds, newest first. */
export function keptSeats(): KeptSeat[] {
  return (recall('seats') as KeptSeat[] | undefined) ?? [];
}

export function seatIn(matchID: string): SeatKey | undefined {
  const kept = keptSeats().find((seat) => seat.matchID === matchID);
  return kept && { playerID: kept.playerID, credentials: kept.credentials };
}

function otherSeats(matchID: string): KeptSeat[] {
  return keptSeats().filter((seat) => seat.matchID !== matchID);
}

/** Returns whether the seat will outlive this tab. */
export function keepSeat(seat: KeptSeat): boolean {
  return store('seats', [seat, ...otherSeats(seat.matchID)]);
}

/** Takes a seat along to its match's rematch. Returns it, unless there is none or it was kept. */
export function carrySeat({ rematch, seats }: Table, seat: SeatKey): KeptSeat | undefined {
  const matchID = rematch?.matchID;
  if (matchID === undefined || seatIn(matchID)) return undefined;
  const playerID = rematchSeat(seat.playerID, seats.length);
  const carried = { matchID, playerID, credentials: seat.credentials };
  keepSeat(carried);
  return carried;
}

export function forgetSeat(matchID: string): void {
  store('seats', otherSeats(matchID));
}

export function matchPath(matchID: string): string {
  return `/m/${matchID}`;
}

/** The key is in the fragment, which a browser sends to no server. */
export function seatLink(matchID: string, { playerID, credentials }: SeatKey): string {
  const fragment = new URLSearchParams({ seat: playerID, key: credentials });
  return `${location.origin}${matchPath(matchID)}#${fragment}`;
}

/** Reads a seat link's key, and takes it out of the address, which is what people share. */
export function takeSeatFromAddress(): SeatKey | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [playerID, credentials] = [fragment.get('seat'), fragment.get('key')];
  if (!playerID || !credentials) return undefined;
  history.replaceState(history.state, '', location.pathname + location.search);
  return { playerID, credentials };
}
