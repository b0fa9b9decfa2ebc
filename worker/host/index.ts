// `tavolo/host`: runs any boardgame.io game on Cloudflare Workers. `createHost` returns a request
// handler and two Durable Object classes.
//
//   http/           the routes: the Lobby API, /api, and a match's socket
//   match/core/     a match's rules, as pure functions
//   match/runtime/  a match's object, which stores and sends what those give
//   directory.ts    the object that lists matches
//   socket-io/      stock clients, as an extension (extension.ts)

import type { Game } from 'boardgame.io';
import type { Limits } from '../../protocol/limits';
import { checkSeatedMatch, createSeatedMatch } from './create-match';
import { DirectoryObject } from './directory';
import type { Extension, HostApi } from './extension';
import { checkHooks, type CustomCredentials, type Hooks } from './hooks';
import { hostGame, type Bots, type HostingOptions } from './hosted-game';
import { createRouter, refusalResponse } from './http/router';
import { checkExtensions, matchClassOf, type ObjectClass } from './install';
import { toRefusalInfo } from './log';
import type { MatchObject } from './match/runtime/object';
import { matchStub } from './match/runtime/stub';
import { RecentList } from './relay';
import { parseOrigins, type Origin } from './origins';
import { chargeRequest } from './quota';
import { checkLimits, resolveSettings, type HostConfig, type HostEnv } from './settings';
import { gatewayExtension } from './socket-io/extension';
import { socketIO } from './socket-io/routes';
import { answerPulse } from './uptime';

export type {
  ActionName,
  Fallback,
  FallbackMove,
  TableGame,
  TableTraits,
} from '../../games/traits';
export type * from './extension';
export type { CreateEvent, GameOverEvent, JoinContext, JoinEvent, MoveEvent } from './hooks';
export { Origins } from './origins';
export { Refused } from './refused';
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
  /** Makes the id of each new match. It is asked again if that id is in use. */
  uuid?: () => string;
  hooks?: Hooks<Env>;
  extensions?: readonly Extension<Env>[];
}

export interface Host extends HostApi {
  /** Answers `/games`, `/api`, `/socket.io` and the routes of extensions. */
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
    uuid: options.uuid,
    permissive,
    hooks: checkHooks(hooks),
    recentTables: new RecentList(),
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

  const extensions = checkExtensions([gatewayExtension], options.extensions);
  const api: HostApi = {
    createMatch: async (env, match) => createSeatedMatch(resolveSettings(config, env), match),
    checkMatch: async (env, match) => checkSeatedMatch(resolveSettings(config, env), match),
    limitsOf: (env) => resolveSettings(config, env).limits,
    call: (env, _extension, matchID) => matchStub({ ...config, env }, matchID),
  };
  const routes = createRouter(extensions, api);

  return {
    ...api,
    async fetch(request, env) {
      const { pathname } = new URL(request.url);
      if (pathname === env.TAVOLO_UPTIME?.path) return answerPulse(env.TAVOLO_UPTIME);
      const router = pathname.startsWith('/socket.io') ? socketIO : routes;
      return router.fetch(request, resolveSettings(config, env));
    },
    limit(request, env) {
      const resolved = api.limitsOf(env);
      try {
        chargeRequest(request, resolved);
        return undefined;
      } catch (error) {
        return refusalResponse(toRefusalInfo(error, 'request'));
      }
    },
    Match: matchClassOf(config, extensions, api),
    Directory: DirectoryObject,
  };
}
