import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { Miniflare, type WorkerOptions } from 'miniflare';
import type { Unstable_Config as WranglerConfig } from 'wrangler';
import { DIST } from '../dist';
import { LOOPBACK } from './options';

export interface Workerd {
  url: string;
  port: number;
  /** Settles when the process has gone, for whatever reason. */
  exited: Promise<void>;
  stop(): Promise<void>;
}

export interface WorkerdOptions {
  /** The folder of the Durable Objects' databases. */
  data: string;
  port?: number;
  /** Settings that override the Worker's `vars`. */
  vars?: Record<string, string>;
  /** The built site, unless given. */
  worker?: WorkerOptions;
}

/** Runs a Worker on loopback. Nothing in it, or around it, reaches the network. */
export async function startWorkerd(options: WorkerdOptions): Promise<Workerd> {
  const { data, port = 0, vars, worker = builtSite() } = options;
  let onExit = (): void => {};
  const exited = new Promise<void>((resolve) => (onExit = resolve));
  const miniflare = new Miniflare({
    host: LOOPBACK,
    port,
    cf: false,
    logRequests: false,
    durableObjectsPersist: data,
    handleRuntimeStdio(stdout: Readable, stderr: Readable) {
      stdout.once('end', onExit).pipe(process.stdout, { end: false });
      stderr.pipe(process.stderr, { end: false });
    },
    workers: [{ ...worker, bindings: { ...worker.bindings, ...vars } }],
  });
  const stop = async (): Promise<void> => {
    await miniflare.dispose();
    onExit();
  };
  try {
    const url = await miniflare.ready;
    return { url: url.origin, port: Number(url.port), exited, stop };
  } catch (error) {
    await stop().catch(() => {});
    throw error;
  }
}

const SITE = join(DIST, 'tavolo');

/** The build's copy of wrangler.toml. Wrangler could translate it, but takes seconds to load. */
function siteConfig(): WranglerConfig {
  return JSON.parse(readFileSync(join(SITE, 'wrangler.json'), 'utf8'));
}

/** The bundled Worker at `script`, with the site's bindings but not its pages. */
export function hostWorker(script: string): WorkerOptions {
  const config = siteConfig();
  return {
    // The name is part of each database's path: another one would lose the stored matches.
    name: 'tavolo',
    modules: true,
    modulesRoot: dirname(script),
    modulesRules: [{ type: 'ESModule', include: ['**/*.js'] }],
    scriptPath: script,
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    bindings: config.vars,
    durableObjects: Object.fromEntries(
      config.durable_objects.bindings.map(({ name, class_name }) => [
        name,
        { className: class_name, useSQLite: true },
      ]),
    ),
    ratelimits: Object.fromEntries(config.ratelimits.map(({ name, simple }) => [name, { simple }])),
  };
}

function builtSite(): WorkerOptions {
  const { main, assets = {} } = siteConfig();
  return {
    ...hostWorker(join(SITE, main!)),
    assets: {
      directory: join(SITE, assets.directory!),
      binding: assets.binding,
      assetConfig: {
        html_handling: assets.html_handling,
        not_found_handling: assets.not_found_handling,
      },
      routerConfig: {
        has_user_worker: true,
        static_routing: { user_worker: assets.run_worker_first as string[] },
      },
    },
  };
}
