// What the site keeps for a browser, so that it has its seats and its list of matches without an
// account. The host under the site knows nothing of this.

import type { PlayerID } from 'boardgame.io';
import { readOutcome, resultFor } from '../games/outcome';
import {
  awaitedAt,
  isLive,
  isSideOut,
  outOf,
  playerAt,
  runningSince,
  sideOf,
  type OfferKind,
  type Player,
  type Table,
} from './table';

/** How many matches the site keeps for a browser. Beyond it, the oldest finished ones go. */
export const MAX_DEVICE_MATCHES = 500;

/** A match from one seat's side: a row of "Your matches", and what a notification is made from. */
export interface MatchSummary extends Pick<Table, 'matchID' | 'gameName' | 'status'> {
  playerID: PlayerID;
  /** The match's options, on which the name of a seat may depend. */
  setup?: Record<string, unknown>;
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
  /** The name of the game, if what was asked for is a match on other terms. */
  offeredGame?: string;
  /** Somebody has written in the chat since the seat last had the match in view. */
  unreadChat?: boolean;
  /** The offer that waits for an answer from the seat's side. */
  offered?: OfferKind;
  /** When a takeback led to the present position, if one did. */
  takenBackAt?: number;
  /** A club has seated the player, who may not know of it yet. */
  refereed?: boolean;
  /** The host no longer has the match. Only a finished one keeps its summary then. */
  gone?: boolean;
  /** The maker has freed the seat. The browser notes this, until its player has been told. */
  removed?: boolean;
}

/** What is left of a finished match once the host has deleted it. */
export function asGone(summary: MatchSummary): MatchSummary {
  const lapsed = { rematchOfferedBy: undefined, unreadChat: undefined };
  return { ...summary, ...lapsed, gone: true, present: false };
}

/** One of a browser's matches, as the site tells that browser. */
export interface DeviceMatch {
  summary: MatchSummary;
  credentials: string;
}

/** A membership of a club, as the site keeps it for a browser. */
export interface DeviceClub {
  clubID: string;
  name: string;
  key: string;
}

/** The reply to linking a seat. */
export interface LinkedMatch {
  summary: MatchSummary;
  table: Table;
}

/** What a summary needs that a table does not say. */
interface SummaryFacts extends Pick<
  MatchSummary,
  'setup' | 'updatedAt' | 'asOf' | 'present' | 'takenBackAt'
> {
  stateID: number;
  /** Names the seat's turn: boardgame.io's `ctx.turn`, unless the seat is called again within it. */
  turn: number;
}

/** Nothing for somebody who took the seat after the match had ended. */
export function resultOf(table: Table, seat: PlayerID, stateID: number): MatchSummary['result'] {
  const { former, seats } = table;
  const gameover = readOutcome({ gameover: table.gameover, numPlayers: seats.length });
  const cameLater = former?.some((player) => player.seat === seat && stateID <= player.until);
  if (cameLater) return undefined;
  // If the game names only seats that are out, the table's `gameover` has losers and no winner.
  if (!gameover) return table.gameover?.losers && 'lost';
  const isOut = gameover.reason !== 'aborted' && isSideOut(table, sideOf(table, seat));
  return isOut ? 'lost' : resultFor(gameover, seat);
}

function flagAtOf({ clock }: Table, side: number): number | undefined {
  const since = runningSince(clock, side);
  if (!clock || since === undefined || isLive(clock.control)) return undefined;
  return since + clock.remainingMs[side];
}

function rematchOfferOf({ rematch }: Table, seat: PlayerID): MatchSummary['rematchOfferedBy'] {
  if (!rematch?.wantedBy.length || rematch.matchID !== undefined) return undefined;
  return rematch.wantedBy.includes(seat) ? 'you' : 'them';
}

export function summaryOf(table: Table, seat: PlayerID, facts: SummaryFacts): MatchSummary {
  const { matchID, gameName, status } = table;
  const { stateID, turn, ...moment } = facts;
  const side = sideOf(table, seat);
  // A finished match keeps the players of its last state. Any other shows who sits there now.
  const opponents = table.seats
    .filter(({ id }) => sideOf(table, id) !== side)
    .map(({ id }) => playerAt(table, id, status === 'over' ? stateID : Infinity))
    .filter(({ name }) => name !== undefined);
  const isToMove = status === 'playing' && awaitedAt(table).includes(seat) && !outOf(table, seat);
  return {
    matchID,
    gameName,
    status,
    playerID: seat,
    opponents,
    ...moment,
    yourTurn: isToMove ? turn : undefined,
    flagAt: flagAtOf(table, side),
    result: resultOf(table, seat, stateID),
    rematchOfferedBy: rematchOfferOf(table, seat),
    offeredGame: table.rematch?.terms?.gameName,
    refereed: table.refereed,
    offered: table.offer?.agreed.includes(side) ? undefined : table.offer?.kind,
  };
}
