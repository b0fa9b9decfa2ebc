import type { PlayerID, State } from 'boardgame.io';
import type { Move, Position } from '../games/traits';
import { playerAt, type FormerPlayer, type Player } from './table';

export const RECORD_VERSION = 1;

/** A position, and the move that led to it. The first step has none, nor has a resignation. */
export interface Step<G = unknown> extends Position<G> {
  move?: Move & { playerID: PlayerID };
  /** Who made the move, where that is not the seat's player in `players` but one who left. */
  player?: Player;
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
  players: Player[];
  steps: Step<G>[];
}

/** The seats of a match, and those who left them. */
type Seating = Parameters<typeof playerAt>[0];

type NumberedStep = Step & { stateID: number };

/** The `players` of a record whose last state has this id. */
export function playersAt(seating: Seating, lastID: number): Player[] {
  return seating.seats.map((_, seat) => playerAt(seating, `${seat}`, lastID));
}

/** Names who made a step's move, if they left before the record's last state. */
export function withPlayer<Given extends NumberedStep>(
  step: Given,
  seating: Seating,
  lastID: number,
): Given {
  if (!step.move) return step;
  const { playerID } = step.move;
  const left = ({ seat, until }: FormerPlayer) =>
    seat === playerID && step.stateID <= until && until < lastID;
  if (!seating.former?.some(left)) return step;
  return { ...step, player: playerAt(seating, playerID, step.stateID) };
}

/** Names the players of a record. */
export function withPlayers<Given extends NumberedStep>(
  steps: readonly Given[],
  seating: Seating,
): { players: Player[]; steps: Given[] } {
  const lastID = steps.at(-1)!.stateID;
  return {
    players: playersAt(seating, lastID),
    steps: steps.map((step) => withPlayer(step, seating, lastID)),
  };
}
