// The types of a match, and the simplest facts that follow from them.
//
// Everything in this folder is pure: it is given the time, seeds and stored steps, and returns new
// values or throws. ../runtime stores and sends those, and logs the faults.

import type { LogEntry, PlayerID, State } from 'boardgame.io';
import type { MarkedEntry } from '../../../../games/secrets';
import { seatsToMove, sidesOf, type Move } from '../../../../games/traits';
import { awaitedSeats, type Habits } from '../../../../protocol/awaited';
import { eliminatedSeats } from '../../../../protocol/eliminated';
import type { ChatLine } from '../../../../protocol/frames';
import type {
  ClosedOffer,
  FormerPlayer,
  Offer,
  OfferKind,
  OutSeat,
  Seating,
  Table,
  TimeControl,
} from '../../../../protocol/table';
import type { HostedGame } from '../../hosted-game';

// `MatchHeader` and `StoredStep` are stored as JSON, field for field. Any change to them but a new
// optional field needs a migration in ../runtime/store.ts.

/**
 * The person or bot in a seat. A free seat has no `name`. Any further field that is stored with these
 * is the `seatData` of the extension that has its name.
 */
export interface Occupant {
  name?: string;
  data?: unknown;
  credentialsHash?: string;
  /** Kept only for a host's own `authenticateCredentials`, which is given them. */
  credentials?: string;
  /** The bot's level. */
  bot?: number;
  /** When the seat's last connection closed. */
  leftAt?: number;
}

export const OCCUPANT_FIELDS = ['name', 'data', 'credentialsHash', 'credentials', 'bot', 'leftAt'];

export function hasSeatData(occupant: Occupant = {}): boolean {
  return Object.entries(occupant).some(
    ([field, value]) => value !== undefined && !OCCUPANT_FIELDS.includes(field),
  );
}

/** A match's options, seats and offers. Stored apart from its moves. */
export interface MatchHeader {
  matchID: string;
  gameName: string;
  unlisted: boolean;
  /** A hello made it on a permissive host, and not the Lobby API. */
  onDemand?: true;
  /** Under an id of the author's `uuid`: tells a repeat of its request from another with that id. */
  createdBy?: string;
  /** Of the copy that `tavolo import` brought: its hash, when it came, and its last move's time. */
  imported?: { digest: string; at: number; updatedAt: number };
  /** An imported log did not replay: the steps between the first and this one have no true state. */
  knownFrom?: number;
  setupData?: unknown;
  clock?: TimeControl;
  /** What `host.createMatch` was given. Only hooks and extensions see it. */
  tag?: unknown;
  /** These three are as `host.createMatch` describes them. */
  actions?: Table['actions'];
  refereed?: boolean;
  clockWaits?: boolean;
  seats: Occupant[];
  /** The first person who sat down or, once they have left, the person in the lowest seat. */
  maker?: PlayerID;
  createdAt: number;
  /** When all seats were taken. Cleared if one is freed before the first move. */
  startedAt?: number;
  /** When `startedAt` was last cleared, or the match was imported. */
  reopenedAt?: number;
  /** When somebody last sat down, left or changed their name. */
  activeAt: number;
  former?: FormerPlayer[];
  out?: OutSeat[];
  movedSeats?: Table['movedSeats'];
  /** The last few who left, so that a join that arrives twice does not seat one of them again. */
  recentLeavers?: { seat: PlayerID; credentialsHash: string; removed?: true }[];
  /** Each side's points from the matches before this one. */
  series: number[];
  firstMatchID?: string;
  /**
   * Stands while the match is at `stateID`, or at a step whose `keptOffer` is that id. So a move
   * ends it without a write to the header.
   */
  offer?: Offer & { stateID: number };
  /** The table shows it while the match is at `stateID`. */
  closedOffer?: ClosedOffer & { stateID: number };
  /** When each side last made each kind of offer, which it may not repeat at once. */
  lastOffers: { kind: OfferKind; side: number; stateID: number }[];
  rematch?: Table['rematch'];
  /** The match that the stock `playAgain` made. */
  nextMatchID?: string;
  /** What the match has used of the allowances for its whole life: see ../runtime/allowances.ts. */
  spent?: Record<string, number>;
  /**
   * The host has failed to move at `stateID` since `since`, and does not try again until `retryAt`.
   * `seats` are those that it failed for, the latest last; by default, all that it plays for.
   */
  botFault?: {
    stateID: number;
    since: number;
    retryAt: number;
    seats?: PlayerID[];
  };
  /** Everybody left, and the match only waits to be deleted. */
  deserted?: true;
}

/**
 * How a step relates to others, by their state ids. Replaces boardgame.io's undo and redo stacks.
 */
export interface StepLink {
  /** The step that first reached this position: the step itself, unless it is an undo or redo. */
  origin: number;
  /** The step on which the move, event or ending was made. */
  from?: number;
  /** The seat that made the move or sent the event. */
  by?: PlayerID;
  /** The move's name. Absent for an event or an ending. */
  move?: string;
  /** The event that was sent. boardgame.io logs only some events, and not as they were sent. */
  event?: Move;
  /** The host made it for a seat that was out, or out of time. */
  standIn?: true;
  /** Whether the turn went on, which is when boardgame.io allows an undo. */
  sameTurn?: boolean;
  /** The step that a redo returns to. */
  redo?: number;
}

/** A move, event, undo, redo or ending by the table, and the state that it led to. */
export interface StoredStep {
  /** Its `_undo` and `_redo` are empty. */
  state: State;
  /** Only the entries that this step added. */
  log: MarkedEntry[];
  link: StepLink;
  at: number;
  /** When boards will have animated it, or a pause ends. Clocks and bots wait until then. */
  readyAt: number;
  /** The seats that have moved so far. */
  moved: PlayerID[];
  /** The table's `begun`. Stored only where it does not follow from `moved`. */
  begun?: number[];
  /** Each side's time as of `readyAt`. Absent until a clock has run. */
  remainingMs?: number[];
  /** What the mover had left, before the move earned any time. Absent if their clock did not run. */
  leftMs?: number;
  /** How much of each side's allowance for lag is used up. Only with a time bank. */
  lagMs?: number[];
  /** The `stateID` of the header's offer, if that still stands after this step. */
  keptOffer?: number;
  /** How often the host has paused the clock at this step. */
  pauses?: number;
  /**
   * In a timed match, the seats that were connected, each with its `leftAt` as it was then, or 0.
   * While that is unchanged, the seat has not closed its last socket.
   */
  present?: Record<PlayerID, number>;
  /** When clients will have had time to reconnect after the host's last outage. */
  reconnectBy?: number;
  /** The clock of every awaited side runs. Without this, only that of the first does. */
  timesAll?: true;
  /** The table's `missed`. */
  missed?: PlayerID[];
  /** The host's moves since a person's last, counted from the first that it made as a stand-in. */
  unattended?: number;
  habits?: Habits;
  /** The seats that have made a play that the game did not wait for, since the last that it did. */
  reacted?: PlayerID[];
  /** How often each seat has become awaited within this turn, not counting the turn's start. */
  called?: Record<PlayerID, number>;
}

/** The bytes of JSON in all the steps that a match has had, even those that were taken back. */
export interface MatchSize {
  /** Of their log entries, as a sync carries them. */
  logBytes: number;
  /** Of the steps as they are stored, mostly as deltas, before they are deflated. */
  matchBytes: number;
}

export interface StoredChat {
  /** The recent ones. */
  lines: ChatLine[];
  /** How many lines each seat has written in all. */
  counts: Record<PlayerID, number>;
}

/** A match as the host holds it in memory. Never modified: a change makes a new one. */
export interface MatchState {
  game: HostedGame;
  header: MatchHeader;
  /** The latest step. Earlier ones are read from storage when needed. */
  step: StoredStep;
}

/** A new header, a new step or both. A step with an earlier id deletes all the steps after it. */
export type MatchChange = Partial<Pick<MatchState, 'header' | 'step'>>;

/** Who is connected to a match. */
export interface PresenceSnapshot {
  /** For each connected seat, when its oldest open connection was made. */
  seats: Map<PlayerID, number>;
  /** How many times faster than life the slowest of the seats' pages in view shows bots. */
  speed?: number;
  spectators: number;
}

export type StepReader = (stateID: number) => StoredStep;

/** A match's log, a row's entries at a time, and its steps. */
export interface StoredHistory {
  logByRow: Iterable<LogEntry[]>;
  read: StepReader;
}

export function statusOf({ header, step }: MatchState): Table['status'] {
  if (step.state.ctx.gameover !== undefined) return 'over';
  return header.startedAt === undefined ? 'waiting' : 'playing';
}

/** A cache, since every move needs the sides many times. */
const sidesByHeader = new WeakMap<MatchHeader, PlayerID[][]>();

export function sidesIn({ game, header, step }: MatchState): PlayerID[][] {
  let sides = sidesByHeader.get(header);
  if (!sides) sidesByHeader.set(header, (sides = sidesOf(game, step.state)));
  return sides;
}

export function sideOfSeat(match: MatchState, seat: PlayerID): number {
  return sidesIn(match).findIndex((side) => side.includes(seat));
}

/** The part of a step that says who is in and who is awaited. */
export type Reached = Pick<StoredStep, 'state' | 'habits'>;

interface Standing {
  /** The seats that the game waits for. */
  awaited: PlayerID[];
  /** The seats that its rules have knocked out, if there are any. */
  eliminated?: PlayerID[];
  /** What the game threw when it was asked. All who may move are then awaited. */
  fault?: string;
}

/** A cache, since these may run the game's own code. */
const standings = new WeakMap<State, Standing>();

function deriveStanding({ game, header }: MatchState, { state, habits }: Reached): Standing {
  // A match may have been stored with a mover who is no seat.
  const isSeat = (seat: PlayerID) => typeof seat === 'string' && occupantOf(header, seat);
  try {
    const eliminated = eliminatedSeats(game.written, state);
    const awaited = awaitedSeats(game.written, state, habits, eliminated).filter(isSeat);
    return { awaited, eliminated: eliminated.length > 0 ? eliminated : undefined };
  } catch (error) {
    const fault = `table.awaited or table.eliminated threw ${String(error)}`;
    return { awaited: seatsToMove(state.ctx).filter(isSeat), fault };
  }
}

export function standingOf(match: MatchState, at: Reached = match.step): Standing {
  let standing = standings.get(at.state);
  if (!standing) standings.set(at.state, (standing = deriveStanding(match, at)));
  return standing;
}

/** What the functions of protocol/table.ts need to know of a match's seats. */
export function seatingOf(match: MatchState): Seating & Pick<Table, 'sides'> {
  const { seats, former, out } = match.header;
  return { seats, former, out, eliminated: standingOf(match).eliminated, sides: sidesIn(match) };
}

function sidesThatMoved(match: MatchState, moved: PlayerID[]): number[] {
  return sidesIn(match)
    .map((seats, side) => (seats.some((id) => moved.includes(id)) ? side : -1))
    .filter((side) => side >= 0);
}

/** The sides that have made their first move, in order. */
export function begunSides(match: MatchState): number[] {
  return match.step.begun ?? sidesThatMoved(match, match.step.moved);
}

/** The fields in which a step stores who has moved and which sides have begun. */
export function progressFields(
  match: MatchState,
  moved: PlayerID[],
  begun = begunSides(match),
): Pick<StoredStep, 'moved' | 'begun'> {
  const follows = begun.join() === sidesThatMoved(match, moved).join();
  return { moved, begun: follows ? undefined : begun };
}

export function isBot(header: MatchHeader, seat: PlayerID): boolean {
  return header.seats[Number(seat)].bot !== undefined;
}

/** Nothing if there is no such seat. `seat` may be any text from a client, such as `length`. */
export function occupantOf({ seats }: MatchHeader, seat: PlayerID): Occupant | undefined {
  return /^\d+$/.test(seat) && Object.hasOwn(seats, seat) ? seats[Number(seat)] : undefined;
}
