// The site's Worker and its three object classes, with their costs counted and their clock in the
// soak's hands.

import type { DurableObject } from 'cloudflare:workers';
import { Carrom, Ringo } from '../../../../games';
import { createBot, SERVER_LEVELS } from '../../../../games/bots';
import { createSite, type SiteEnv } from '../../../../worker/site';
import { advance, fireAlarms, useClock } from './clock';
import { countCalls, counted, countRows, totalCost } from './count';

type Binding = 'MATCHES' | 'DIRECTORY' | 'DEVICES';
type Env = SiteEnv & Record<Binding, DurableObjectNamespace>;
type ObjectClass = new (state: DurableObjectState, env: Env) => DurableObject;

const site = createSite({
  name: 'Tavolo',
  games: [Ringo, Carrom],
  bots: { create: createBot, levels: SERVER_LEVELS },
});

function metered(Base: ObjectClass, binding: Binding): ObjectClass {
  return class Metered extends Base {
    constructor(state: DurableObjectState, env: Env) {
      const id = state.id.toString();
      const stub = () => env[binding].get(env[binding].idFromString(id)) as unknown as Metered;
      countRows(state);
      useClock(state, () => stub().fireAlarm());
      super(state, countCalls(env));
    }

    async fireAlarm(): Promise<void> {
      counted.alarms++;
      await this.ctx.storage.deleteAlarm();
      // That stood in for the runtime, which clears a fired alarm without a call of the host's.
      counted.rows--;
      await this.alarm?.();
    }

    override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer) {
      counted.messages++;
      return super.webSocketMessage?.(socket, message);
    }
  };
}

export const Match = metered(site.Match, 'MATCHES');
export const Directory = metered(site.Directory, 'DIRECTORY');
export const Device = metered(site.Device, 'DEVICES');

export default {
  async fetch(request, env) {
    if (new URL(request.url).pathname !== '/control') {
      counted.requests++;
      return site.fetch(request, countCalls(env));
    }
    const { advanceMs, spared } = await request.json<{ advanceMs?: number; spared: string[] }>();
    if (advanceMs !== undefined) {
      advance(advanceMs);
      await fireAlarms(spared.map((matchID) => env.MATCHES.idFromName(matchID).toString()));
    }
    return Response.json(await totalCost());
  },
} satisfies ExportedHandler<Env>;
