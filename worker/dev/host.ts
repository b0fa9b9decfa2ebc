// The Worker of `tavolo dev`: the real host, and one more socket, which sees a match's secrets.
// Only the entry module that cli/dev writes at run time imports this folder.

import type { Game } from 'boardgame.io';
import type { Limits } from '../../protocol/limits';
import { createHost, type Host, type HostEnv } from '../host';
import { raiseLogLimits } from '../host/log';
import { Inspector } from './inspector';

interface DevEnv extends HostEnv {
  /** Known only to the command that started this Worker. */
  WORKBENCH_TOKEN: string;
}

const INSPECT_PREFIX = '/inspect/';

const UNLIMITED = 1e12;

/**
 * One person uses every seat, all day, and steps that were taken back count against a match's size.
 * The limits on one move and one state stay as they will be when deployed.
 */
const LIMITS: Partial<Limits> = {
  requestsPerMinute: UNLIMITED,
  writesPerHour: UNLIMITED,
  messagesPerMinute: UNLIMITED,
  intentsPerMinute: UNLIMITED,
  connectsPerMinute: UNLIMITED,
  movesPerMatch: UNLIMITED,
  logBytes: UNLIMITED,
  matchBytes: UNLIMITED,
  unreadSocketBytes: UNLIMITED,
  unreadSeatBytes: UNLIMITED,
  unreadSpectatorBytes: UNLIMITED,
};

function isInspection(request: Request, env: HostEnv): boolean {
  const token = (env as DevEnv).WORKBENCH_TOKEN;
  return Boolean(token) && request.headers.get('Authorization') === `Bearer ${token}`;
}

export function createDevHost(game: Game): Host {
  // The default of ten frames may all be boardgame.io's and Immer's.
  Object.assign(Error, { stackTraceLimit: 50 });
  // The host reports a game's error as uncaught, for Cloudflare's logs. The workbench shows it.
  Object.assign(globalThis, { reportError() {} });
  raiseLogLimits();
  const host = createHost({ games: [game], bots: true, limits: LIMITS });
  return {
    ...host,
    async fetch(request, env) {
      if (!isInspection(request, env)) return host.fetch(request, env);
      const matchID = new URL(request.url).pathname.slice(INSPECT_PREFIX.length);
      return env.MATCHES.getByName(matchID).fetch(request);
    },
    Match: class Match extends host.Match {
      override fetch(request: Request): Response {
        if (!isInspection(request, this.env)) return super.fetch(request);
        const [client, server] = Object.values(new WebSocketPair());
        new Inspector(this.room, server);
        return new Response(null, { status: 101, webSocket: client });
      }
    },
  };
}
