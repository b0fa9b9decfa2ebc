import type { LogEntry, PlayerID, State } from 'boardgame.io';
import { sidesOf } from '../../../games/traits';
import type { Offer, OfferKind, Table, TimeControl } from '../../../protocol/table';
import type { HostedGame } from '../../hosted-game';

// `Header` and `Step` are stored as they stand: a change to either needs a migration in store.ts.

export interface Occupant {
  name?: string;
  data?: unknown;
  credentialsHash?: string;
  bot?: number;
  /** When the last of the seat's sockets left. */
  leftAt?: number;
}

/** What no move changes. */
export interface Header {
  matchID: string;
  gameName: string;
  unlisted: boolean;
  setupData?: unknown;
  clock?: TimeControl;
  seats: Occupant[];
  maker?: PlayerID;
  createdAt: number;
  /** When the last free seat was first taken. */
  startedAt?: number;
  /** When somebody last sat down, left or changed their name. */
  activeAt: number;
  /** Each side's points from the matches before this one. */
  series: number[];
  /** It stands only while the state is `stateID`, so a move lapses it without a write. */
  offer?: Offer & { stateID: number };
  lastOffers: { kind: OfferKind; side: number; stateID: number }[];
  rematch?: Table['rematch'];
  /** The match that the stock `playAgain` made. */
  nextMatchID?: string;
  /** When to try again to reach a directory that was down. */
  relistAt?: number;
  /** Everybody left, and the match only waits to be deleted. */
  deserted?: true;
}

/** A step's place in the line of play. These links stand in for the undo and redo stacks. */
export interface Link {
  /** The step that first reached this position: an earlier one after an undo or redo. */
  origin: number;
  /** The step that was played on to reach it. */
  from?: number;
  by?: PlayerID;
  move?: string;
  /** Whether the turn went on, which is when boardgame.io allows an undo. */
  sameTurn?: boolean;
  /** The step that a redo returns to. */
  redo?: number;
}

/** One action and the state that it led to: one row. */
export interface Step {
  /** Its `_undo` and `_redo` are empty. */
  state: State;
  log: LogEntry[];
  link: Link;
  at: number;
  /** When boards have finished showing it. */
  readyAt: number;
  moved: PlayerID[];
  /** Each side's time as of `readyAt`. Absent until a clock has run. */
  remainingMs?: number[];
}

export interface Match {
  game: HostedGame;
  header: Header;
  /** The latest. */
  step: Step;
}

/** A step that does not follow the latest one replaces its own row and all later ones. */
export type Change = Partial<Pick<Match, 'header' | 'step'>>;

export type StepReader = (stateID: number) => Step;

export function statusOf({ header, step }: Match): Table['status'] {
  if (step.state.ctx.gameover !== undefined) return 'over';
  return header.startedAt === undefined ? 'waiting' : 'playing';
}

/** Asked for many times in every move, and fixed for as long as the header stands. */
const sidesByHeader = new WeakMap<Header, PlayerID[][]>();

export function sidesIn({ game, header }: Match): PlayerID[][] {
  let sides = sidesByHeader.get(header);
  if (!sides) sidesByHeader.set(header, (sides = sidesOf(game, header.seats.length)));
  return sides;
}

/** The current player comes first. */
export function seatsToMove({ step }: Match): PlayerID[] {
  const { gameover, activePlayers, currentPlayer } = step.state.ctx;
  if (gameover !== undefined) return [];
  if (!activePlayers) return [currentPlayer];
  const isCurrent = (seat: PlayerID) => Number(seat === currentPlayer);
  return Object.keys(activePlayers).sort((a, b) => isCurrent(b) - isCurrent(a));
}

export function occupantOf({ seats }: Header, seat: PlayerID): Occupant | undefined {
  return /^\d+$/.test(seat) && Object.hasOwn(seats, seat) ? seats[Number(seat)] : undefined;
}

/** A copy with exactly what storage and the wire would keep. */
export function asJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

export function storable({ deltalog: _deltalog, ...state }: State): State {
  return asJson({ ...state, _undo: [], _redo: [] });
}
