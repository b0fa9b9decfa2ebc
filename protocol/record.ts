import type { PlayerID, State } from 'boardgame.io';
import type { Move, Position } from '../games/traits';
import { outOf, playerAt, type FormerPlayer, type Player, type Seating, type Table } from './table';

export const RECORD_VERSION = 1;

/** A position, and the move or event that led to it. The first step and a resignation have neither. */
export interface Step<G = unknown> extends Position<G> {
  move?: Move & { playerID: PlayerID };
  /** One of boardgame.io's events, such as `endTurn`, that a player sent in place of a move. */
  event?: Move & { playerID: PlayerID };
  /** The move's arguments are its player's secret. In anybody else's view they are empty. */
  redact?: boolean;
  /** In a local game: the move was a secret choice, so in anybody else's view its name is `?`. */
  hidesName?: true;
  /** Who made the move, where that is not the seat's player in `players` but one who was replaced. */
  player?: Player;
  /** The host made the move for a seat that was out, or out of time. */
  standIn?: true;
  /**
   * The id of the state that first reached this position. Given only where it differs from the
   * step's index in the record, which happens once a move has been undone.
   */
  stateID?: number;
  /**
   * The state of boardgame.io's plugins. A step without it has that of the step before. Only a local
   * game's includes the random seed, and the host gives it only for plugins of the game's own.
   */
  plugins?: State['plugins'];
}

/** A whole match, without the moves that were taken back. The host's is what one viewer saw. */
export interface MatchRecord<G = unknown> {
  format: 'tavolo-record';
  version: typeof RECORD_VERSION;
  game: string;
  setupData?: unknown;
  players: Player[];
  /** In a game with secrets, whose view the steps are: a seat's, or `null` for a spectator's. */
  viewer?: PlayerID | null;
  steps: Step<G>[];
}

type NumberedStep = Step & { stateID: number };

/** The `players` of a record whose last state has this id. */
export function playersAt(seating: Seating, lastID: number): Player[] {
  return seating.seats.map((_, seat) => playerAt(seating, `${seat}`, lastID));
}

/** Names who made a step's move, if they were replaced before the record's last state. */
export function withPlayer<Given extends NumberedStep>(
  step: Given,
  seating: Seating,
  lastID: number,
): Given {
  if (!step.move) return step;
  const { playerID } = step.move;
  const left = ({ seat, until }: FormerPlayer) =>
    seat === playerID && step.stateID <= until && until < lastID;
  const out = outOf(seating, playerID);
  const isTakenOver = out?.bot !== undefined && step.stateID <= out.after;
  const isReplaced = (player: FormerPlayer) =>
    left(player) && player.until < (out?.after ?? Infinity);
  if (!isTakenOver && !seating.former?.some(isReplaced)) return step;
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

/** The id of the `<script type="application/json">` that holds an `EmbeddedMatch`. */
export const EMBEDDED_MATCH_ID = 'embedded-match';

/** What the site's Worker puts in a match's page, so that the page need not fetch it. */
export interface EmbeddedMatch {
  table: Table;
  /** A spectator's, unless it is very long. */
  record?: MatchRecord;
}
