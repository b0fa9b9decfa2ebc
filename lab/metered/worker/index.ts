// The site's Worker with its costs counted, on a clock that moves only when it is told to. So an hour
// takes seconds, and costs the same at each run.

import type { DurableObject } from 'cloudflare:workers';
import { Carrom, Ringo } from '../../../games';
import { createBot, SERVER_LEVELS } from '../../../games/bots';
import { createSite, type SiteEnv } from '../../../worker/site';
import { Tally } from '../tally';
import { countCalls, counted, countRows, totalCost, watchCalls } from './meter';

type Binding = 'MATCHES' | 'DIRECTORY' | 'DEVICES' | 'CLUBS' | 'TRANSFERS' | 'RENDERERS';
type Env = SiteEnv & Record<Binding, DurableObjectNamespace>;
type ObjectClass = new (state: DurableObjectState, env: Env) => DurableObject;

/** Far enough ahead that workerd itself never fires an alarm. */
let now = Date.UTC(2100, 0, 1);
Date.now = () => now;

/** By object id. `fire` reaches the object even if it has been evicted. */
const alarms = new Map<string, { time: number; fire(): Promise<void> }>();

/** Likewise, the timers in matches' memory. */
const timers: typeof alarms = new Map();

function metered(Base: ObjectClass, binding: Binding): ObjectClass {
  return class Metered extends Base {
    constructor(state: DurableObjectState, env: Env) {
      const id = state.id.toString();
      const fire = () =>
        (env[binding].get(env[binding].idFromString(id)) as unknown as Metered).fireAlarm();
      counted.wakeUps++;
      countRows(state.storage, binding === 'MATCHES');
      watchCalls(state.storage, 'setAlarm', (_, time) =>
        alarms.set(id, { time: Number(time), fire }),
      );
      watchCalls(state.storage, 'deleteAlarm', () => alarms.delete(id));
      // Every socket counts as having just sent its heartbeat.
      state.getWebSocketAutoResponseTimestamp = () => new Date(now);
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

const site = createSite({
  name: 'Tavolo',
  games: [Ringo, Carrom, Tally],
  bots: { create: createBot, levels: SERVER_LEVELS },
});

class TimedMatch extends site.Match {
  constructor(state: DurableObjectState, env: Env) {
    super(state, env);
    const fire = () => (env.MATCHES.getByName(this.room.matchID) as unknown as this).fireTimer();
    const { timer } = this.room.scheduler;
    const setNow = timer.set.bind(timer);
    timer.set = (time) => {
      timers.set(state.id.toString(), { time: time > now ? time : Infinity, fire });
      setNow(time > now ? Infinity : time);
    };
  }

  fireTimer(): Promise<void> {
    // This call stands in for a timer, which is not billed.
    counted.calls--;
    return this.room.scheduler.timer.onDue();
  }
}

export const Match = metered(TimedMatch, 'MATCHES');
export const Directory = metered(site.Directory, 'DIRECTORY');
export const Device = metered(site.Device, 'DEVICES');
export const Club = metered(site.Club, 'CLUBS');
export const Transfers = metered(site.Transfers, 'TRANSFERS');
export const Renderer = metered(site.Renderer, 'RENDERERS');

/** Static files are free, so an empty page stands in for the site's frame. */
const ASSETS = { fetch: async () => new Response('<head></head>') } as unknown as Fetcher;

export default {
  async fetch(request, env) {
    const [, route] = new URL(request.url).pathname.split('/');
    if (route === 'cost') return Response.json(await totalCost());
    if (route !== 'advance') {
      counted.requests++;
      return site.fetch(request, countCalls({ ...env, ASSETS }));
    }
    const { ms, spared } = await request.json<{ ms: number; spared: string[] }>();
    now += ms;
    const sparedIDs = spared.map((matchID) => env.MATCHES.idFromName(matchID).toString());
    for (const waits of [timers, alarms]) {
      const due = [...waits].filter(([id, { time }]) => time <= now && !sparedIDs.includes(id));
      await Promise.all(due.map(([, wait]) => wait.fire()));
    }
    return Response.json(await totalCost());
  },
} satisfies ExportedHandler<Env>;
