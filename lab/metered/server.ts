// The site on local workerd, with a simulated clock, and with all that Cloudflare bills counted.

import { join } from 'node:path';
import { DIST } from '../../cli/dist';
import { siteObjects, hostWorker, startWorkerd } from '../../cli/serve/workerd';
import { withTemporaryFolder } from '../harness/process';
import { addCost, type Cost } from './cost';

export interface MeteredServer {
  url: string;
  /** What the server spends while `task` runs. */
  measure(task: () => Promise<unknown>): Promise<Cost>;
  /** Moves the clock on, and fires the alarms that are then due, apart from these matches'. */
  advance(ms: number, spared?: string[]): Promise<unknown>;
}

/** Runs `task` on a new server, under the default limits. Throws if the host logs an error. */
export function withMeteredServer<Result>(
  task: (server: MeteredServer) => Promise<Result>,
  vars?: Record<string, string>,
): Promise<Result> {
  const worker = {
    ...hostWorker(join(DIST, 'lab/metered-worker.js')),
    durableObjects: siteObjects(),
    // Cloudflare's rate limiters run on the real clock. The host's own count the same limits.
    ratelimits: {},
  };
  return withTemporaryFolder(async (data) => {
    const errors: string[] = [];
    const onLine = (line: string) => line.startsWith('{') && errors.push(line);
    const workerd = await startWorkerd({ data, vars, worker, onLine });
    const { url } = workerd;
    const post = async (route: string, body = {}) => {
      const reply = await fetch(`${url}/${route}`, { method: 'POST', body: JSON.stringify(body) });
      return (await reply.json()) as Cost;
    };
    const result = await task({
      url,
      async measure(measured) {
        const before = await post('cost');
        await measured();
        return addCost(await post('cost'), before, -1);
      },
      advance: (ms, spared = []) => post('advance', { ms, spared }),
    }).finally(() => workerd.stop());
    if (errors.length > 0) throw new Error(`The host logged ${errors[0]}`);
    return result;
  });
}
