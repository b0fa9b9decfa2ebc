import { join } from 'node:path';
import { DIST } from '../../../cli/dist';
import { siteObjects, hostWorker, startWorkerd } from '../../../cli/serve/workerd';
import { addCost, type Cost } from './cost';

export interface MeteredServer {
  url: string;
  /** The host's own error lines. */
  errors: string[];
  /** What the server spends while `task` runs. */
  measure(task: () => Promise<unknown>): Promise<Cost>;
  /** Moves the clock on, and fires the alarms that are then due, apart from these matches'. */
  advance(ms: number, spared?: string[]): Promise<unknown>;
  stop(): Promise<void>;
}

/** Starts worker/index.ts on loopback, under the default limits. */
export async function startMeteredServer(
  data: string,
  vars?: Record<string, string>,
): Promise<MeteredServer> {
  const errors: string[] = [];
  const workerd = await startWorkerd({
    data,
    vars,
    worker: {
      ...hostWorker(join(DIST, 'lab/soak-worker.js')),
      durableObjects: siteObjects(),
      // Cloudflare's rate limiters run on the real clock. The host's own count the same limits.
      ratelimits: {},
    },
    onLine: (line) => line.startsWith('{') && errors.push(line),
  });
  const control = async (body: object): Promise<Cost> => {
    const init = { method: 'POST', body: JSON.stringify(body) };
    return (await (await fetch(`${workerd.url}/control`, init)).json()) as Cost;
  };
  return {
    url: workerd.url,
    errors,
    async measure(task) {
      const before = await control({});
      await task();
      return addCost(await control({}), before, -1);
    },
    advance: (advanceMs, spared = []) => control({ advanceMs, spared }),
    stop: () => workerd.stop(),
  };
}
