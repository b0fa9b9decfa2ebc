import type { PlayerID, SyncInfo } from 'boardgame.io';
import { seatsToMove, type TableGame } from '../../games/traits';
import type { MatchRecord, Step } from '../../protocol/record';
import type { Cursor } from './cursor';
import type { GameAction } from './engine';
import type { History } from './history';

export interface SessionPlayer {
  name?: string;
  /** The level, when a bot has the seat. */
  bot?: number;
  /** Whether an online seat is still to be taken. */
  free?: boolean;
  /** Absent where presence means nothing: in a local game, for a bot, or while offline. */
  connected?: boolean;
  /** The name of the one who played this seat before, and left it. */
  replaces?: string;
  /** Whether this player, shown in a replay or a result, no longer holds the seat. */
  left?: boolean;
}

/** A match in the form that boardgame.io's own `Client` holds it. */
export type Snapshot = Pick<SyncInfo, 'state' | 'initialState' | 'log'>;

/**
 * One match as this screen takes part in it, online or local. A session uses no DOM and holds no
 * wording. Its getters read signals, so a component that reads one is redrawn when it changes.
 */
export interface Session {
  readonly game: TableGame;
  readonly history: History;
  readonly cursor: Cursor;
  readonly players: SessionPlayer[];
  /** The seats that are played from this screen. */
  readonly mySeats: PlayerID[];
  /** Whether a move would be taken now, if it were the turn of one of `mySeats`. */
  readonly ready: boolean;
  play(action: GameAction): void;
  /** A step without what the game hides from the person at this screen. */
  visible(step: Step): Step;
  record(): MatchRecord;
  /** Absent until an online session has connected. */
  snapshot(): Snapshot | undefined;
  /** Makes a position the start of the match. Absent online, where the host decides. */
  restartFrom?(position: Step): void;
}

/** The seat of this screen that is to move, as far as the cursor has revealed the match. */
export function mySeatToMove({ cursor, mySeats }: Session): PlayerID | undefined {
  return seatsToMove(cursor.lastRevealed.value.ctx).find((seat) => mySeats.includes(seat));
}
