// `tavolo/host`: runs any boardgame.io game on Cloudflare Workers. `createHost` returns a request
// handler (http/) and two Durable Object classes (match/ and directory.ts).

import type { Game } from 'boardgame.io';
import type { Limits } from '../../protocol/limits';
import { DirectoryObject } from './directory';
import { checkHooks, type CustomCredentials, type Hooks } from './hooks';
import { hostGame, type Bots, type HostingOptions } from './hosted-game';
import type { MatchObject } from './match/runtime/object';
import { app, refusalResponse } from './http/router';
import { chargeRequest } from './quota';
import { toRefusalInfo } from './refused';
import {
  checkLimits,
  parseOrigins,
  resolveSettings,
  type HostConfig,
  type HostEnv,
  type Origin,
} from './settings';
import { SocketIOMatchObject } from './socket-io/object';
import { socketIO } from './socket-io/routes';
import { answerPulse } from './uptime';

export type {
  ActionName,
  Fallback,
  FallbackMove,
  TableGame,
  TableTraits,
} from '../../games/traits';
export type { GameOverEvent, JoinContext, JoinEvent, MoveEvent } from './hooks';
export type { Bots, Hooks, HostEnv, Limits };

/** `Env` is the Worker's environment, which hooks are given. */
export interface HostOptions<Env extends HostEnv = HostEnv>
  extends HostingOptions, CustomCredentials<Env> {
  /** Plain boardgame.io games. Each may also have a `table` field: see `TableTraits`. */
  // oxlint-disable-next-line typescript/no-explicit-any -- each game has its own plugins' APIs
  games: readonly Game<any, any>[];
  limits?: Partial<Limits>;
  /** Other origins whose pages may use the host, or `'*'` for all. */
  origins?: Origin | readonly Origin[];
  hooks?: Hooks<Env>;
}

type ObjectClass<Instance> = new (ctx: DurableObjectState, env: HostEnv) => Instance;

export interface Host {
  /** Answers `/games`, `/api` and `/socket.io`. */
  fetch: (request: Request, env: HostEnv) => Promise<Response>;
  /**
   * Counts a request for a route of your own against its address's rates, as `fetch` does for the
   * host's. Gives the refusal to send if it is one too many.
   */
  limit: (request: Request, env: HostEnv) => Response | undefined;
  /** The Durable Object class to bind as `MATCHES`. */
  Match: ObjectClass<MatchObject>;
  /** The Durable Object class to bind as `DIRECTORY`. */
  Directory: ObjectClass<DirectoryObject>;
}

export function createHost<Env extends HostEnv = HostEnv>(options: HostOptions<Env>): Host {
  const { games, limits = {}, origins = [], permissive = false, hooks = {} } = options;
  const config: HostConfig = {
    games: new Map(),
    limits: checkLimits(limits, 'createHost: limits'),
    origins: parseOrigins(origins),
    permissive,
    hooks: checkHooks(hooks),
    generateCredentials: options.generateCredentials,
    authenticateCredentials: options.authenticateCredentials,
  };
  for (const game of games) {
    const hosted = hostGame(game, options);
    if (config.games.has(hosted.name)) {
      throw new Error(`createHost: two games are named "${hosted.name}"`);
    }
    config.games.set(hosted.name, hosted);
  }

  return {
    async fetch(request, env) {
      const { pathname } = new URL(request.url);
      if (pathname === env.TAVOLO_UPTIME?.path) return answerPulse(env.TAVOLO_UPTIME);
      const routes = pathname.startsWith('/socket.io') ? socketIO : app;
      return routes.fetch(request, resolveSettings(config, env));
    },
    limit(request, env) {
      const { limits: resolved } = resolveSettings(config, env);
      try {
        chargeRequest(request, resolved);
        return undefined;
      } catch (error) {
        return refusalResponse(toRefusalInfo(error, 'request'));
      }
    },
    Match: class Match extends SocketIOMatchObject {
      constructor(ctx: DurableObjectState, env: HostEnv) {
        super(ctx, resolveSettings(config, env));
      }
    },
    Directory: DirectoryObject,
  };
}
