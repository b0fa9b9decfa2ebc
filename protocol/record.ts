import type { PlayerID } from 'boardgame.io';
import type { Move, Position } from '../games/traits';

export const RECORD_VERSION = 1;

/** A position, and the move that led to it. The first step has none, nor has a resignation. */
export interface Step<G = unknown> extends Position<G> {
  move?: Move & { playerID: PlayerID };
  /**
   * The id of the state that first reached this position. Given only where it differs from the
   * step's index in the record, which happens once a move has been undone.
   */
  stateID?: number;
}

/** A whole match as a spectator saw it. Moves that were taken back are left out. */
export interface MatchRecord<G = unknown> {
  format: 'tavolo-record';
  version: typeof RECORD_VERSION;
  game: string;
  setupData?: unknown;
  players: { name?: string; bot?: number }[];
  steps: Step<G>[];
}
