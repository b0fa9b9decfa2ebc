// The table, which is all of a match but the game's state, and the facts that follow from it.

import type { PlayerID } from 'boardgame.io';
import type { ActionName, Move, Outcome } from '../games/traits';

export type TimeControl =
  | { kind: 'bank'; seconds: number; increment: number }
  | { kind: 'move'; seconds: number };

/** What is to be played. */
export interface Terms {
  gameName: string;
  numPlayers: number;
  setupData?: unknown;
  clock?: TimeControl;
}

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
  /** Since when an opponent has been waiting for this absent player, in the server's time. */
  goneSince?: number;
}

/** Who sits or sat in a seat. */
export type Player = Pick<Seat, 'name' | 'bot'>;

/** Somebody who left a seat after play began. It has no name if the match ended with it free. */
export interface FormerPlayer extends Player {
  seat: PlayerID;
  /** The id of the last state that was reached while they held the seat. */
  until: number;
}

/** Why a seat plays no further. Leaving and being claimed as gone are both `abandonment`. */
export type OutReason = 'time' | 'resignation' | 'abandonment';

/** A seat that the host plays for the rest of the match. Its person may stay, watch and chat. */
export interface OutSeat {
  seat: PlayerID;
  reason: OutReason;
  /** The id of the last state that was reached before it went out. */
  after: number;
  /** The level of the bot that took over. Without one, the game's own move is made for the seat. */
  bot?: number;
  /** That move is the game's `leaveMove`, after which the seat has no more turns. */
  skipped?: true;
}

export type FallbackKind = 'end' | 'bot' | 'move' | 'skip';

/** A seat, and the credentials that joining gave for it. */
export interface SeatKey {
  playerID: PlayerID;
  credentials: string;
}

export interface Clock {
  control: TimeControl;
  /** What each side has left; for a running side, as of `running.since`. */
  remainingMs: number[];
  /**
   * `since` is in the server's time. It is in the future while a move plays out, or while the host
   * has paused the clock. No clock runs for a bot, or for a side that has not begun.
   * When several clocks run, `sides` has them all, and `side` is the first.
   */
  running?: { side: number; since: number; sides?: number[] };
}

export type OfferKind = 'draw' | 'takeback';

export interface Offer {
  kind: OfferKind;
  by: PlayerID;
  /** The sides that have agreed so far, the offering one included. */
  agreed: number[];
  /** Of a takeback: the id of the state that it returns to, and how many moves it removes. */
  backTo?: number;
  moves?: number;
}

/** What somebody did with an offer. An offer that ends without this has lapsed. */
export interface ClosedOffer extends Pick<Offer, 'kind' | 'by'> {
  how: 'accepted' | 'declined' | 'withdrawn';
  closedBy: PlayerID;
}

/** Why a bot does not move: it threw, took too long or chose an illegal move. */
export type BotFault = 'failed';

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
  /** The seats that may move. */
  toMove: PlayerID[];
  /** Those of them that the game waits for, unless that is all. Read it with `awaitedAt`. */
  awaited?: PlayerID[];
  /** The seats that the game's own rules have knocked out. Absent while there are none. */
  eliminated?: PlayerID[];
  /** The seats that have made a move which still stands. */
  moved: PlayerID[];
  /**
   * The sides that have made their first move, even if it was taken back. Only these are timed. A
   * bot's move does not count for a side that has a person.
   */
  begun: number[];
  gameover?: Outcome;
  clock?: Clock;
  /** Whether the game lets a player ask to take a move back. */
  takebacks: boolean;
  offer?: Offer;
  /** Given until the next move or offer. */
  closedOffer?: ClosedOffer;
  /** The sides that made such an offer too recently to make another. */
  offeredLately: Record<OfferKind, number[]>;
  /** In the rematch, the player of seat `n` sits at `rematchSeat(n)` with the same credentials. */
  rematch?: { wantedBy: PlayerID[]; terms?: Terms; matchID?: string };
  /** Each side's points over this match and those that it is a rematch of. */
  series: number[];
  /** Of a rematch: the match with which its series, and its chat, began. */
  firstMatchID?: string;
  /** The host's own code made the match with a `tag`, so the maker cannot remove anybody. */
  arranged?: true;
  /** The levels at which the maker can seat a bot. If one is a fraction, so can any between. */
  botLevels: number[];
  botFault?: BotFault;
  /** In the order in which they left. Absent while nobody has. */
  former?: FormerPlayer[];
  /** The actions that the game offers, if it lists them. */
  actions?: readonly ActionName[];
  /** The host's own code has seated the players, as a club does, and they keep their seats. */
  refereed?: boolean;
  /** The clock stands until that code starts it. */
  clockWaits?: boolean;
  /** What happens to a seat, as far as the game says. */
  fallbacks?: Partial<Record<OutReason, FallbackKind>>;
  /** Whether the game has a `leaveMove`. */
  skipsLeavers?: true;
  /** In the order in which they went out. Absent while nobody has. */
  out?: OutSeat[];
  /** The seat that ran out of time and had the last move made for it, but plays on. */
  timedOut?: PlayerID;
  /** A seat is here once for each move that it has missed since it last made one itself. */
  missed?: PlayerID[];
  /** After a `start`, where those sit whose seats have ceased to exist. Read it with `seatNow`. */
  movedSeats?: Record<PlayerID, PlayerID>;
  /** The event that led to the present state. boardgame.io's log does not say who sent one. */
  event?: Move & { playerID: PlayerID };
}

/** Who sits where, who sat there before, and who is out. */
export interface Seating extends Pick<Table, 'former' | 'out' | 'eliminated'> {
  seats: Player[];
}

/** A listed match that waits for a player while its maker is present. */
export interface OpenTable {
  matchID: string;
  gameName: string;
  makerName: string;
  seatsFree: number;
  numPlayers: number;
  setupData?: unknown;
  clock?: TimeControl;
}

export type TableAction =
  | { type: 'resign' }
  | { type: 'abort' }
  | { type: 'offer'; kind: OfferKind }
  /** With `kind` or `by` it answers only such an offer, and not one that has replaced it. */
  | { type: 'answer'; accept: boolean; kind?: OfferKind; by?: PlayerID }
  | { type: 'withdraw' }
  | { type: 'claim' }
  /** With `terms`, it is for another game or other options. It replaces an offer of any others. */
  | { type: 'rematch'; terms?: Terms }
  /** Begins with those who have come, although seats are free. */
  | { type: 'start' }
  | { type: 'seatBot'; seat: PlayerID; level: number }
  | { type: 'unseatBot' | 'removeGuest'; seat: PlayerID };

/** The reasons in `ctx.gameover` when the table, not the game, ends a match. */
export type TableReason = OutReason | 'agreement' | 'aborted' | 'too-long';

/** Everyone moves one seat on, which swaps the sides and keeps partners together. */
export function rematchSeat(seat: PlayerID, numPlayers: number): PlayerID {
  return `${(Number(seat) + 1) % numPlayers}`;
}

/** The seat of whoever sat down in this one. The host takes either id. */
export function seatNow({ movedSeats = {} }: Pick<Table, 'movedSeats'>, seat: PlayerID): PlayerID {
  return Object.hasOwn(movedSeats, seat) ? movedSeats[seat] : seat;
}

export function sideOf({ sides }: Pick<Table, 'sides'>, seat: PlayerID): number {
  return sides.findIndex((side) => side.includes(seat));
}

export function botPlayer(level: number): Required<Player> {
  return { name: `Bot (level ${Number(level.toFixed(2))})`, bot: level };
}

export function outOf({ out }: Pick<Table, 'out'>, seat: PlayerID): OutSeat | undefined {
  return out?.find((entry) => entry.seat === seat);
}

/** Whether the seat is for a person to play: it is no bot's, and is not out. It may be free. */
export function isPlaying(seating: Seating, seat: PlayerID): boolean {
  return seating.seats[Number(seat)].bot === undefined && !outOf(seating, seat);
}

/** Whether somebody of the side has gone out, and no person is left to play for it. */
export function isSideOut(seating: Seating & Pick<Table, 'sides'>, side: number): boolean {
  const members = seating.sides[side];
  return (
    members.some((seat) => outOf(seating, seat)) &&
    !members.some((seat) => isPlaying(seating, seat))
  );
}

/** The seats that owe a move. Only they are timed, claimed against and told that it is their turn. */
export function awaitedAt({ awaited, toMove }: Pick<Table, 'awaited' | 'toMove'>): PlayerID[] {
  return awaited ?? toMove;
}

/** Whether the seat can still win: it has neither gone out nor been knocked out. */
export function isContending(seating: Seating, seat: PlayerID): boolean {
  return !outOf(seating, seat) && !seating.eliminated?.includes(seat);
}

/** The sides that can still win. */
export function contendingSides(seating: Seating & Pick<Table, 'sides'>): number[] {
  return [...seating.sides.keys()].filter(
    (side) =>
      !isSideOut(seating, side) && seating.sides[side].some((seat) => isContending(seating, seat)),
  );
}

/** Whether somebody could sit down here. Nobody takes over a seat that is out. */
export function isVacant(seating: Seating, seat: PlayerID): boolean {
  return seating.seats[Number(seat)].name === undefined && !outOf(seating, seat);
}

/** Who played a seat when a state was reached. A result belongs to the players of the last state. */
export function playerAt(seating: Seating, seat: PlayerID, stateID: number): Player {
  const out = outOf(seating, seat);
  if (out?.bot !== undefined && stateID > out.after) return botPlayer(out.bot);
  // A seat that is out stays in the name of whoever had it then, even once they have left.
  const heldAt = Math.min(stateID, out?.after ?? Infinity);
  const left = seating.former?.find((player) => player.seat === seat && heldAt <= player.until);
  const { name, bot } = left ?? seating.seats[Number(seat)];
  return { name, bot };
}

/** Whether a clock is for playing in one sitting, so that a player is expected to stay. */
export function isLive({ kind, seconds }: TimeControl): boolean {
  return seconds <= (kind === 'bank' ? 3 * 3600 : 600);
}

/** Whether there is a clock, and it is for coming back to over hours or days. */
export function isSlow(control: TimeControl | undefined): boolean {
  return control !== undefined && !isLive(control);
}

/** The sides whose clocks run. */
export function runningSides(clock: Clock | undefined): number[] {
  const running = clock?.running;
  return running ? (running.sides ?? [running.side]) : [];
}

/** Since when a side's clock runs, in the server's time. Nothing if it does not. */
export function runningSince(clock: Clock | undefined, side: number): number | undefined {
  return runningSides(clock).includes(side) ? clock?.running?.since : undefined;
}

/** What a side has left at the server's time `now`. */
export function timeLeftMs(clock: Clock, side: number, now: number): number {
  const used = Math.max(0, now - (runningSince(clock, side) ?? now));
  return Math.max(0, clock.remainingMs[side] - used);
}
