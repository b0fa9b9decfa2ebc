// The benchmark's Worker: a host whose objects are metered, beside a bare Durable Object.
import { Carrom, Ringo } from '../../../../games';
import { createBot, SERVER_LEVELS } from '../../../../games/bots';
import { createHost, type HostEnv } from '../../../../worker/host';
import { Tally } from '../tally';
import { countCalls, meter, usageOf } from './meter';

const host = createHost({
  games: [Ringo, Carrom, Tally],
  bots: { create: createBot, levels: SERVER_LEVELS },
  limits: { botPauseMs: 250 },
});

export { Echo } from './echo';

export class Directory extends host.Directory {
  constructor(state: DurableObjectState, env: HostEnv) {
    super(meter(state), env);
  }
}

export class Match extends host.Match {
  constructor(state: DurableObjectState, env: HostEnv) {
    super(meter(state), env);
  }

  /** Fires each alarm as if its time had come, until the match has deleted itself. */
  async expire(): Promise<void> {
    const { now } = Date;
    try {
      while (this.room.stored) {
        const time = (await this.ctx.storage.getAlarm())!;
        Date.now = () => time;
        await this.alarm();
      }
    } finally {
      Date.now = now;
    }
  }
}

countCalls(Match, 'calls', ['create', 'join', 'fetch', 'alarm']);
countCalls(Match, 'messages', ['webSocketMessage']);
countCalls(Directory, 'calls', ['put', 'remove']);

export default {
  async fetch(request, env) {
    const [, route, name] = new URL(request.url).pathname.split('/');
    if (route === 'echo') return env.ECHOES.getByName(name).fetch(request);
    if (route === 'usage') {
      const objects = name === 'directory' ? env.DIRECTORY : env.MATCHES;
      return Response.json(usageOf(objects.idFromName(name)));
    }
    if (route !== 'expire') return host.fetch(request, env);
    await (env.MATCHES.getByName(name) as DurableObjectStub & Pick<Match, 'expire'>).expire();
    return new Response();
  },
} satisfies ExportedHandler<HostEnv & { ECHOES: DurableObjectNamespace }>;
