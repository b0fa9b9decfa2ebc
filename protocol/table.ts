import type { PlayerID } from 'boardgame.io';
import type { Outcome } from '../games/traits';

export type TimeControl =
  | { kind: 'bank'; seconds: number; increment: number }
  | { kind: 'move'; seconds: number };

/** Fields of the create body beside boardgame.io's own. */
export interface TableOptions {
  clock?: TimeControl;
  /** The level of the bot in each seat that one takes. */
  bots?: Record<PlayerID, number>;
}

export interface Seat {
  id: PlayerID;
  /** Absent while the seat is free. */
  name?: string;
  /** The level, when a bot sits here. */
  bot?: number;
  connected: boolean;
  /** When the last of the player's sockets left, in the server's time. */
  goneSince?: number;
}

export interface Clock {
  control: TimeControl;
  /** What each side has left; for the running side, as of `running.since`. */
  remainingMs: number[];
  /** `since` is in the server's time, and lies ahead while a move plays out. */
  running?: { side: number; since: number };
}

/** Everything about a match but the game's own state. It holds no secret. */
export interface Table {
  matchID: string;
  gameName: string;
  unlisted: boolean;
  status: 'waiting' | 'playing' | 'over';
  seats: Seat[];
  sides: PlayerID[][];
  /** The first person who sat down. */
  maker?: PlayerID;
  spectators: number;
  toMove: PlayerID[];
  gameover?: Outcome;
  clock?: Clock;
  offer?: { kind: 'draw' | 'takeback'; by: PlayerID };
  /** In the rematch, the player of seat `n` sits at `rematchSeat(n)` with the same credentials. */
  rematch?: { wantedBy: PlayerID[]; matchID?: string };
  /** Each side's points over this match and those that it is a rematch of. */
  series: number[];
  /** The levels at which the maker can seat a bot. */
  botLevels: number[];
}

export type TableAction =
  | { type: 'resign' }
  | { type: 'abort' }
  | { type: 'offer'; kind: 'draw' | 'takeback' }
  | { type: 'answer'; accept: boolean }
  | { type: 'claim' }
  | { type: 'rematch' }
  | { type: 'seatBot'; seat: PlayerID; level: number };

/** The reasons in `ctx.gameover` when the table, not the game, ends a match. */
export type TableReason = 'resignation' | 'time' | 'abandonment' | 'agreement' | 'aborted';

/** Everyone moves one seat on, which swaps the sides and keeps partners together. */
export function rematchSeat(seat: PlayerID, numPlayers: number): PlayerID {
  return `${(Number(seat) + 1) % numPlayers}`;
}
