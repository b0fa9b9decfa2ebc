import type { PlayerID, State } from 'boardgame.io';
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
  /**
   * The state of boardgame.io's plugins, which includes the random seed. Only a local game has it,
   * and only on the steps where it changes.
   */
  plugins?: State['plugins'];
}

/** A whole match, without the moves that were taken back. The host's is what a spectator saw. */
export interface MatchRecord<G = unknown> {
  format: 'tavolo-record';
  version: typeof RECORD_VERSION;
  game: string;
  setupData?: unknown;
  players: { name?: string; bot?: number }[];
  steps: Step<G>[];
}
