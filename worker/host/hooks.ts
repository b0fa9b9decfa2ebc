// The functions that an author gives the host, what each is told, and how the host waits for one.

import type { Ctx, PlayerID, Server } from 'boardgame.io';
import type { SeatPlay } from '../../protocol/export';
import type { TableOptions } from '../../protocol/table';
import { logGameError } from './log';
import { Refused } from './refused';
import { withTimeout } from './rpc';

interface MatchEvent {
  matchID: string;
  gameName: string;
  /** What `createMatch` was given. */
  tag?: unknown;
}

/** A request asks for a new match: the Lobby API's `create`, or its `playAgain`. */
export interface CreateEvent extends TableOptions {
  gameName: string;
  numPlayers?: number;
  setupData?: unknown;
  unlisted?: boolean;
  /** For a `playAgain`: the match whose options apply, where the request gives no others. */
  previousMatchID?: string;
  /** The request's whole body, with any fields that the host does not know. */
  body: Record<string, unknown>;
  /** Of the request, with their names in lower case. */
  headers: Record<string, string>;
}

/** Somebody is about to take a seat. */
export interface JoinEvent extends MatchEvent {
  playerID: PlayerID;
  playerName: string;
  data?: unknown;
  /** Every seat before this join. A free one has no `name`, and `bot` is a bot's level. */
  players: { id: PlayerID; name?: string; data?: unknown; bot?: number }[];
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

/** `false` or `{ refuse: reason }` refuses a request. So does a hook that fails. */
type Approval = Awaitable<void | boolean | { refuse: string }>;

// These are methods, so that TypeScript accepts functions typed for an author's own `env`.

export interface Hooks<Env> {
  onCreate?(this: void, event: CreateEvent, env: Env): Approval;
  onJoin?(this: void, event: JoinEvent, env: Env): Approval;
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

/** Credentials are stored in the match's header, which every change of a seat rewrites. */
export const MAX_CREDENTIALS_LENGTH = 8192;

const HOOK_NAMES = ['onCreate', 'onJoin', 'onMove', 'onGameOver'];

/** Throws at a misspelt hook, which would otherwise never be called. */
export function checkHooks<Env>(hooks: Hooks<Env>): Hooks<Env> {
  const unknown = Object.keys(hooks).find((name) => !HOOK_NAMES.includes(name));
  if (unknown === undefined) return hooks;
  throw new Error(`createHost: there is no hook "${unknown}". There are: ${HOOK_NAMES.join(', ')}`);
}

/** A hook's result. If it throws or takes too long, that is logged, and the result is `false`. */
export async function callHook<Result>(
  hook: string,
  matchID: string | undefined,
  call: () => Awaitable<Result>,
): Promise<Result | false> {
  try {
    return await withTimeout(call(), `The hook ${hook}`, HOOK_TIMEOUT_MS);
  } catch (error) {
    logGameError('hook', matchID, error, { hook });
    return false;
  }
}

const REFUSALS = {
  onCreate: ['create-refused', 'The host does not let you create this match'],
  onJoin: ['join-refused', 'The host does not let you join'],
} as const;

/** Throws `Refused` if the hook refuses or fails. */
export async function requireApproval(
  hook: keyof typeof REFUSALS,
  matchID: string | undefined,
  ask: () => Approval,
): Promise<void> {
  const [code, message] = REFUSALS[hook];
  const answer = await callHook(hook, matchID, ask);
  if (answer === false) throw new Refused(code, message);
  if (typeof answer === 'object' && answer?.refuse !== undefined) {
    throw new Refused(code, String(answer.refuse));
  }
}
