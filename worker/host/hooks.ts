// The functions of its own that an author gives the host, and what each is told.

import type { Ctx, PlayerID, Server } from 'boardgame.io';
import type { SeatPlay } from '../../protocol/export';

interface MatchEvent {
  matchID: string;
  gameName: string;
}

/** Somebody is about to take a seat. */
export interface JoinEvent extends MatchEvent {
  playerID: PlayerID;
  playerName: string;
  data?: unknown;
  /** Of the request, with their names in lower case. */
  headers: Record<string, string>;
}

/** A move, event, undo or redo has been stored. `G` is the state after it, with its secrets. */
export type MoveEvent = MatchEvent &
  SeatPlay & {
    /** The host made it for the seat, as the game's `table` asks. */
    standIn?: true;
    stateID: number;
    G: unknown;
    ctx: Ctx;
  };

/** A match has ended, by its rules or by the table. */
export interface GameOverEvent extends MatchEvent {
  /** `ctx.gameover`. */
  gameover: unknown;
  /** The seats that won and are not out. None after a draw, or if `gameover` names no winner. */
  winners: PlayerID[];
  /** Who sat in each seat at the end. `bot` is a bot's level. A seat is `out` if the game went on without it. */
  players: { id: PlayerID; name?: string; data?: unknown; bot?: number; out: boolean }[];
  G: unknown;
  ctx: Ctx;
}

type Awaitable<Value> = Value | Promise<Value>;

// These are methods, so that TypeScript accepts functions typed for an author's own `env`.

export interface Hooks<Env> {
  /** Refuses the join by returning `false`, or `{ refuse: reason }`. A failure refuses it too. */
  onJoin?(this: void, event: JoinEvent, env: Env): Awaitable<void | boolean | { refuse: string }>;
  /** Not waited for, and not repeated if it fails. */
  onMove?(this: void, event: MoveEvent, env: Env): unknown;
  /** Called until it succeeds, so it may be called more than once for a match. */
  onGameOver?(this: void, event: GameOverEvent, env: Env): unknown;
}

/** The parts of a Koa request that are offered. */
interface JoinRequest {
  headers: Record<string, string>;
  header: Record<string, string>;
  query: Record<string, string>;
  ip: string;
  get(header: string): string;
}

/** A join request, shaped like the Koa context that the stock server gives. */
export interface JoinContext extends JoinRequest {
  request: JoinRequest & { body: Record<string, unknown> };
  /** The game's name and the match's id. */
  params: { name: string; id: string };
  /** Refuses the join. */
  throw(statusOrMessage: number | string, message?: string): never;
}

export interface CustomCredentials<Env> {
  /** The credentials for somebody who joins. */
  generateCredentials?(this: void, ctx: JoinContext, env: Env): Awaitable<string>;
  /** Whether credentials open a seat. `player.credentials` are those that were generated for it. */
  authenticateCredentials?(
    this: void,
    credentials: string | undefined,
    player: Server.PlayerMetadata,
    env: Env,
  ): Awaitable<boolean>;
}

/** How long the host waits for any of these functions. */
export const HOOK_TIMEOUT_MS = 10_000;

const HOOK_NAMES = ['onJoin', 'onMove', 'onGameOver'];

/** Throws at a misspelt hook, which would otherwise never be called. */
export function checkHooks<Env>(hooks: Hooks<Env>): Hooks<Env> {
  const unknown = Object.keys(hooks).find((name) => !HOOK_NAMES.includes(name));
  if (unknown === undefined) return hooks;
  throw new Error(`createHost: there is no hook "${unknown}". There are: ${HOOK_NAMES.join(', ')}`);
}
