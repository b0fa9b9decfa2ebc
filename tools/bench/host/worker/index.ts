// The benchmark's Worker: a host whose storage is metered, beside a bare Durable Object.
import { Ringo } from '../../../../games';
import { createHost, type HostEnv } from '../../../../worker/host';
import { Tally } from '../tally';
import { meter, usages } from './meter';

const host = createHost({ games: [Ringo, Tally] });

export { Echo } from './echo';
export const { Directory } = host;

export class Match extends host.Match {
  constructor(state: DurableObjectState, env: HostEnv) {
    super(meter(state), env);
  }
}

export default {
  fetch(request, env) {
    const [, route, name] = new URL(request.url).pathname.split('/');
    if (route === 'echo') return env.ECHOES.getByName(name).fetch(request);
    if (route === 'usage')
      return Response.json(usages.get(env.MATCHES.idFromName(name).toString()));
    return host.fetch(request, env);
  },
} satisfies ExportedHandler<HostEnv & { ECHOES: DurableObjectNamespace }>;
