// What an extension of the host is, and what the host gives it. docs/making-games/extending.md has
// an example. These are only types: match/runtime/extensions.ts implements them.

import type { Ctx, PlayerID } from 'boardgame.io';
import type { ActionName } from '../../games/traits';
import type { ChatLine, Play } from '../../protocol/frames';
import type { Limits } from '../../protocol/limits';
import type { Table, TableAction, TimeControl } from '../../protocol/table';
import type { Stub } from './rpc';
import type { HostEnv } from './settings';

/** `Env` is the Worker's environment, and `Calls` is what `attach` returns. */
export interface Extension<Env extends HostEnv = HostEnv, Calls extends object = object> {
  /** Its data and its outbox are stored under this name, so never change it. */
  name: string;
  /**
   * Handlers by path, such as `/api/clubs`, each of which also gets every path below its own. The
   * host first counts the request against its address's rates, and limits its body. It answers a
   * `Refused` that is thrown. Origins and secrets are for the handler to check.
   */
  routes?: Record<string, Route<Env>>;
  /** Runs in a match's object each time that wakes, even before the match is created. */
  attach?(this: void, match: AttachedMatch, env: Env, host: HostApi): Calls | void;
  /** The methods of `attach`'s result that `host.call` may call. Each must be safe to repeat. */
  calls?: readonly string[];
}

export type Route<Env> = {
  // A method, so that TypeScript accepts a handler typed for an author's own `env`.
  handle(request: Request, env: Env, host: HostApi): Response | Promise<Response>;
}['handle'];

/** What a Worker, or any Durable Object, may ask of the host. */
export interface HostApi {
  /** Makes a match with its people seated. Throws `Refused` if the options do not make one. */
  createMatch(this: void, env: HostEnv, match: NewMatch): Promise<CreatedMatch>;
  /** Throws `Refused` as `createMatch` would, and makes nothing. Gives the sides that the match would have. */
  checkMatch(this: void, env: HostEnv, match: NewMatch): Promise<Pick<Table, 'sides'>>;
  /** The host's limits, with the Worker's variables applied. */
  limitsOf(this: void, env: HostEnv): Limits;
  /** An extension's `calls` in one match. A `Refused` that is thrown there is thrown again here. */
  call<Calls extends object>(
    this: void,
    env: HostEnv,
    extension: Extension<never, Calls>,
    matchID: string,
  ): Stub<Calls>;
}

export interface NewMatch {
  gameName: string;
  /** From seat 0 up: a person, or a bot of some level. */
  players: readonly (NewPlayer | { bot: number })[];
  /** By default, as many as `players`, or the game's `minPlayers`. Anybody may join a free seat. */
  numPlayers?: number;
  setupData?: unknown;
  clock?: TimeControl;
  /** True by default. */
  unlisted?: boolean;
  /** Any JSON, for hooks and extensions. No player is shown it, and a rematch does not inherit it. */
  tag?: unknown;
  /** Of the actions that the game offers, those that this match does. By default, all. */
  actions?: readonly ActionName[];
  /** The seats stay as they are given: nobody is the maker, and whoever leaves has resigned. */
  refereed?: boolean;
  /** The clock stands until an extension calls `startClock`. */
  clockWaits?: boolean;
  /** The same key and seats give the same match and credentials, so it must be as secret as they are. */
  idempotencyKey?: string;
}

export interface NewPlayer {
  name: string;
  data?: unknown;
  /** The seat keeps these as it would those of `generateCredentials`. By default the host makes some. */
  credentials?: string;
}

export interface CreatedMatch {
  matchID: string;
  /** The people's seats, in order. */
  seats: { playerID: PlayerID; credentials: string }[];
}

/** One extension's access to one match. It can read all of the match, but make no move in it. */
export interface AttachedMatch<Data = unknown, SeatData = unknown> {
  readonly matchID: string;
  /** The match as it is now. Throws `Refused` if it is gone. */
  read(): MatchSnapshot<SeatData>;
  /** The same, but also while the match is being deleted. Nothing if it cannot be read. */
  readonly stored: MatchSnapshot<SeatData> | undefined;
  /** There is no match, or it has expired or is being deleted. */
  readonly isGone: boolean;
  presenceOf(seat: PlayerID): SeatPresence;
  /** Gives the seat's id, which a `start` may have changed. Throws `Refused` unless the credentials open it. */
  authenticate(claim: { seat: PlayerID; credentials?: string }): Promise<PlayerID>;

  /** Hears of each change once it is stored. A listener can neither delay nor undo it. */
  onCommit(listener: Listener<Commit<SeatData>>): void;
  /**
   * Hears when a seat's socket opens or closes. For a seat with `seatData`, also when its page is
   * hidden or shown.
   */
  onPresence(listener: Listener<PresenceEvent>): void;
  /** Hears of each new chat line once it is stored. That is not a commit. */
  onChat(listener: Listener<ChatLine>): void;
  /** Sets where the extension's messages go. Call it once, in `attach`. */
  outbox<Message = void>(destination: Destination<Message>): Sender<Message>;

  /** Ends a running match, which these seats lose by abandonment. With none, it is aborted. */
  end(losers: PlayerID[]): void;
  /** Starts a clock that waits, after `delayMs`. First moves are then timed too. */
  startClock(delayMs: number): void;

  /** The extension's data for this match, which is deleted with it. */
  load(): Data | undefined;
  /** Writes one row. In a commit's listener, before any `await`, both are stored or neither. */
  save(data: Data): void;
  /** By seat. It stays with the person: it follows them to a rematch, and goes when they leave. */
  readonly seatData: (SeatData | undefined)[];
  /** Replaces that of every person, in a commit that counts among the changes of seat `by`. */
  saveSeatData(seatData: (SeatData | undefined)[], by: PlayerID): void;
}

/** A match at one moment. Each object in it is a copy, which is made when it is read. */
export interface MatchSnapshot<SeatData = unknown> {
  /** What anybody may know: the seats, the status, the clock and the result. */
  readonly table: Table;
  readonly status: Table['status'];
  /** With all its secrets. */
  readonly G: unknown;
  readonly ctx: Ctx;
  readonly stateID: number;
  readonly setupData: unknown;
  /** What `createMatch` was given. */
  readonly tag: unknown;
  readonly seatData: (SeatData | undefined)[];
  /** When the state last changed. */
  readonly movedAt: number;
  /** When the state or a seat last changed. */
  readonly updatedAt: number;
  /** When somebody last sat down, connected or left. */
  readonly lastArrivalAt: number;
  /** When the match is to be deleted, unless something more happens in it. */
  readonly expiresAt: number;
  /** `ctx.turn`, and a fraction that grows each time that a stage calls the seat within that turn. */
  turnOf(this: void, seat: PlayerID): number;
}

export interface SeatPresence {
  connected: boolean;
  /** One of its pages is in view, and was heard from in the last few seconds. */
  watching: boolean;
  /** None of its pages in view has sent its last heartbeat, so it may soon stop `watching`. */
  hasMissedBeat: boolean;
}

export type Listener<Event> = (event: Event) => void | Promise<void>;

export interface Commit<SeatData = unknown> {
  /** Absent when the match has just been created. */
  before?: MatchSnapshot<SeatData>;
  after: MatchSnapshot<SeatData>;
  cause: CommitCause;
  /** This commit ended the match, by the game's rules or by the table's. */
  ended: boolean;
}

/** Why a match changed. */
export type CommitCause =
  | { type: 'create'; imported?: true }
  | { type: 'join' | 'update' | 'leave'; seat: PlayerID }
  /** `/leaveGame` has taken the seat out of the game's turn order. A `leave` follows. */
  | { type: 'remove'; seat: PlayerID }
  /** A move, event, undo or redo, by a person, a bot or a stand-in. */
  | { type: 'play'; seat: PlayerID; play: Play }
  | { type: 'action'; seat: PlayerID; action: TableAction }
  /** A side ran out of time, and has lost or is out. */
  | { type: 'flag' }
  /** The host has paused the clock, because it could not take a move or could not be reached. */
  | { type: 'pause' }
  /** The match has reached a limit on its size, and has ended. */
  | { type: 'full' }
  /** An extension has called `end` or `startClock`. */
  | { type: 'referee' }
  /** A bot or a stand-in could not move. */
  | { type: 'bot-fault' }
  /** The rematch, or the match of a `playAgain`, has been created. */
  | { type: 'next-match'; matchID: string };

export interface PresenceEvent {
  seat: PlayerID;
  /** Whether the seat has any socket now. */
  connected: boolean;
}

/** Where an outbox's messages go, and the policy for them. */
export interface Destination<Message = void> {
  /** Throws if it fails. It must be safe to repeat. Calls for one key come one at a time. */
  deliver(delivery: Delivery<Message>): Promise<unknown>;
  /** After how long a delivery counts as failed: two seconds by default, ten at most. */
  timeoutMs?: number;
  /** The keys whose copies may be out of date. Asked at each check, and when the match is deleted. */
  outdated?(): string[];
  /** When to check again, for what can change without an event. */
  nextCheckAt?(): number;
}

export interface Delivery<Message> {
  /** A newer message replaces an undelivered one with the same key. */
  key: string;
  /** Undefined for a `refresh` or a check. */
  message: Message;
  /** Nothing is known to have changed: the key is only one that `outdated` gave. */
  isCheck: boolean;
}

/** The promises tell whether the first try succeeded. One that failed is repeated. */
export interface Sender<Message = void> {
  /** Call it in a commit's listener before any `await`, so that both are stored or neither. */
  send(key: string, message: Message): Promise<boolean>;
  /**
   * For a copy of something that the match stores anyway: delivers now, and stores no message. If
   * the object dies first, the check that follows by `checkBy` finds the key in `outdated`.
   */
  refresh(this: Sender, key: string, checkBy?: number): Promise<boolean>;
  /** Makes sure that there is a check by this time. */
  checkBy(time: number): void;
}
