// Runs the built site, or another Worker, on local workerd through Miniflare.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { Miniflare, type Json, type WorkerOptions } from 'miniflare';
import { parse as parseToml } from 'smol-toml';
import type { Unstable_Config as WranglerConfig } from 'wrangler';
import { Sources } from '../author/places';
import { OWN_SITE, ROOT } from '../dist';
import { LOOPBACK } from './options';
import { endWorkerdWithProcess } from './orphans';

export interface Workerd {
  url: string;
  port: number;
  /** Resolves when the process has ended, for any reason. */
  exited: Promise<void>;
  /** Ends the process with SIGKILL, which is the only way that Miniflare has. */
  stop(): Promise<void>;
}

export interface WorkerdOptions {
  /** The folder of the Durable Objects' databases. */
  data: string;
  port?: number;
  /** Settings that override the Worker's `vars`. */
  vars?: Record<string, Json>;
  /** The Worker to run. The default is the built site. */
  worker?: WorkerOptions;
  /** Takes each line that workerd prints, in place of this process's own output. */
  onLine?: (line: string) => void;
}

/** Characters that move a terminal's cursor, break a line or reorder text. A tab is harmless. */
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** A line may hold a player's text. These escapes are JSON's, so a line of JSON stays valid. */
function escapeControls(line: string): string {
  return line.replace(UNPRINTABLE, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Starts a Worker on loopback. Miniflare is set up to make no network request of its own. */
export async function startWorkerd(options: WorkerdOptions): Promise<Workerd> {
  const { data, port = 0, vars, worker = siteWorker(), onLine } = options;
  const sources = new Sources(Array.isArray(worker.modules) ? worker.modules[0].path : undefined);
  const forward = (input: Readable, print: (line: string) => void): void => {
    createInterface({ input }).on('line', (line) => print(escapeControls(sources.rewrite(line))));
  };
  let onExit = (): void => {};
  const exited = new Promise<void>((resolve) => (onExit = resolve));
  endWorkerdWithProcess();
  const miniflare = new Miniflare({
    host: LOOPBACK,
    port,
    cf: false,
    logRequests: false,
    durableObjectsPersist: data,
    handleRuntimeStdio(stdout: Readable, stderr: Readable) {
      stdout.once('end', onExit);
      forward(stdout, onLine ?? console.log);
      forward(stderr, onLine ?? console.error);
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

/**
 * The settings that every site's Worker starts from. Wrangler could turn them into Miniflare's
 * options, as the functions below do, but takes seconds to load.
 */
export function readWranglerToml(): WranglerConfig {
  const written = parseToml(readFileSync(join(ROOT, 'wrangler.toml'), 'utf8'));
  return { ratelimits: [], ...written } as unknown as WranglerConfig;
}

function durableObjects(bindings: WranglerConfig['durable_objects']['bindings']) {
  return Object.fromEntries(
    // One with a script's name is the author's, and belongs to another Worker.
    bindings
      .filter(({ script_name }) => !script_name)
      .map(({ name, class_name }) => [name, { className: class_name, useSQLite: true }]),
  );
}

/** The bindings of all the site's objects. */
export function siteObjects(): WorkerOptions['durableObjects'] {
  return durableObjects(readWranglerToml().durable_objects.bindings);
}

/** The objects whose classes `createHost` makes. The others are the site's own. */
const HOST_OBJECTS = ['MATCHES', 'DIRECTORY'];

/** Options for the bundled Worker at `script`, which may import `chunks`, with a host's bindings. */
export function hostWorker(
  script: string,
  config = readWranglerToml(),
  chunks: string[] = [],
): WorkerOptions {
  return {
    // The name is part of each database's path, so changing it would lose the stored matches.
    name: 'tavolo',
    // Unless it is told them, Miniflare parses the script to find them, which is most of a start's time.
    modules: [script, ...chunks].map((path) => ({ type: 'ESModule', path })),
    modulesRoot: dirname(script),
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    bindings: config.vars,
    durableObjects: durableObjects(
      config.durable_objects.bindings.filter(({ name }) => HOST_OBJECTS.includes(name)),
    ),
    ratelimits: Object.fromEntries(config.ratelimits.map(({ name, simple }) => [name, { simple }])),
  };
}

/** Options for a built site's Worker, with its assets and all its objects. The default is Tavolo's. */
export function siteWorker(folder = OWN_SITE): WorkerOptions {
  const config: WranglerConfig = JSON.parse(readFileSync(join(folder, 'wrangler.json'), 'utf8'));
  const { main, assets = {} } = config;
  const script = join(folder, main!);
  const chunks = readdirSync(dirname(script), { recursive: true, encoding: 'utf8' })
    .map((name) => join(dirname(script), name))
    .filter((path) => path.endsWith('.js') && path !== script);
  return {
    ...hostWorker(script, config, chunks),
    durableObjects: durableObjects(config.durable_objects.bindings),
    assets: {
      directory: join(folder, assets.directory!),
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
