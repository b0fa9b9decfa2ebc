// What the site keeps for a browser, so that it has its seats and its list of matches without an
// account. The host under the site knows nothing of this.

import type { PlayerID } from 'boardgame.io';
import type { Player, Table } from './table';

/** How many matches the site keeps for a browser. Beyond it, the oldest finished ones go. */
export const MAX_DEVICE_MATCHES = 500;

/** A match from one seat's side: a row of "Your matches", and what a notification is made from. */
export interface MatchSummary extends Pick<Table, 'matchID' | 'gameName' | 'status'> {
  playerID: PlayerID;
  opponents: Player[];
  /** The last move, ending or change of seats, in the server's time. */
  updatedAt: number;
  /** When this was known to be true, in the server's time. Of two summaries, the later counts. */
  asOf: number;
  /** Whether the seat has a page in view. */
  present: boolean;
  /** Set while the seat is to move. It names the turn, so it stays through a turn of many moves. */
  yourTurn?: number;
  /** When the seat's side loses on time, if its clock runs and is not a live one. */
  flagAt?: number;
  result?: 'won' | 'lost' | 'drawn' | 'aborted';
  /** Who has asked for a rematch that is not made yet. */
  rematchOfferedBy?: 'you' | 'them';
}

/** One of a browser's matches, as the site tells that browser. */
export interface DeviceMatch {
  summary: MatchSummary;
  credentials: string;
}
