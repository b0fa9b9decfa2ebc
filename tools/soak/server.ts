import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Limits } from '../../protocol/limits';
import { DIST } from '../dist';
import { RAISED_LIMITS } from '../harness/test-server';
import { hostWorker, startWorkerd, type Workerd } from '../serve/workerd';
import { FaultyNetwork } from './network';

const SCRIPT = join(DIST, 'tavolo/index.js');

/** One listing has to hold every listed match of the soak. */
const LIMITS: Partial<Limits> = {
  ...RAISED_LIMITS,
  botPauseMs: 20,
  listedMatches: 100_000,
  listingBytes: 50_000_000,
};

const KEPT_ERRORS = 100;

/**
 * The site's Worker on workerd, behind a faulty network, with its matches in `folder`. It has no
 * static files, and Miniflare stays loaded in this process, so it restarts several times as fast
 * as `tavolo serve`.
 */
export class SoakServer {
  readonly network = new FaultyNetwork();
  /** The first of the host's own error lines, across all its restarts. */
  readonly errors: string[] = [];
  readonly #folder: string;
  #workerd?: Workerd;
  #startedAt = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async start(): Promise<void> {
    this.#startedAt = Date.now();
    this.#workerd = await startWorkerd({
      data: this.#folder,
      // Unless it is told the modules, Miniflare parses the whole bundle at each start to find them.
      worker: { ...hostWorker(SCRIPT), modules: [{ type: 'ESModule', path: SCRIPT }] },
      vars: { TAVOLO_LIMITS: JSON.stringify(LIMITS) },
      onLine: (line) => {
        if (line.startsWith('{') && this.errors.length < KEPT_ERRORS) this.errors.push(line);
      },
    });
    this.network.serverPort = this.#workerd.port;
  }

  async kill(): Promise<void> {
    const running = this.#workerd;
    this.#workerd = undefined;
    this.network.serverPort = undefined;
    await running?.stop();
  }

  /** How many matches have a database. */
  countMatches(): number {
    return this.#files(/^[0-9a-f]{64}\.sqlite$/).length;
  }

  /** The databases of matches in memory. SQLite removes its log file when workerd evicts one. */
  awake(): string[] {
    return this.#files(/^[0-9a-f]{64}\.sqlite-wal$/).filter((path) => {
      // An older one was left by a killed server.
      const writtenAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      return writtenAt > this.#startedAt;
    });
  }

  #files(pattern: RegExp): string[] {
    const matches = join(this.#folder, 'tavolo-Match');
    const names = existsSync(matches) ? readdirSync(matches) : [];
    return names.filter((name) => pattern.test(name)).map((name) => join(matches, name));
  }
}
