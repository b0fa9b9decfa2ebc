import type { PlayerID, State } from 'boardgame.io';
import type { Player } from './table';

export const EXPORT_VERSION = 1;

/** What a seat did in the game itself. */
export type SeatPlay = (
  | { type: 'move' | 'event'; name: string; args: unknown[] }
  | { type: 'undo' | 'redo' }
) & { playerID: PlayerID };

/** A state with nothing filtered out, and the play that led to it. */
export interface ExportedStep {
  /** The first step has none, nor has one that the table made, such as a resignation. */
  play?: SeatPlay;
  /** An author wrote this state in the workbench, so no play leads to it. */
  edited?: true;
  /** Absent if the play failed, or if an imported match came without it. */
  state?: Pick<State, 'G' | 'ctx' | 'plugins'>;
}

/**
 * A match with its secrets and its seed: all that is needed to play it again exactly. The owner's
 * route and `tavolo check` write it, and `tavolo dev` opens it.
 */
export interface MatchExport {
  format: 'tavolo-export';
  version: typeof EXPORT_VERSION;
  game: string;
  numPlayers: number;
  setupData?: unknown;
  seed: string | number;
  /** Only of a match that was played on a host. */
  matchID?: string;
  players?: Player[];
  /** What `tavolo check` found at the last step. */
  fault?: string;
  /** A step's index is its state's id. */
  steps: ExportedStep[];
}
