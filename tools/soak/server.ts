import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DIST } from '../dist';
import { type ServerProcess, spawnServer } from '../harness/process';
import { RAISED_LIMITS } from '../harness/test-server';
import { FaultyNetwork } from './network';

/** `tavolo serve` behind a faulty network, with its matches in `folder`. */
export class SoakServer {
  readonly network = new FaultyNetwork();
  /** The host's own error lines, across all its restarts. */
  readonly errors: string[] = [];
  readonly #folder: string;
  #process?: ServerProcess;
  #startedAt = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async start(): Promise<void> {
    this.#startedAt = Date.now();
    const limits = JSON.stringify({ ...RAISED_LIMITS, botPauseMs: 20 });
    const options = ['--port', '0', '--data', this.#folder, '--var', `TAVOLO_LIMITS=${limits}`];
    this.#process = await spawnServer(
      process.execPath,
      [join(DIST, 'command/tavolo.js'), 'serve', ...options],
      // A killed Miniflare leaves its temporary files behind.
      { env: { ...process.env, TMPDIR: this.#folder } },
    );
    this.network.serverPort = Number(new URL(this.#process.url).port);
  }

  async kill(): Promise<void> {
    const running = this.#process;
    if (!running) return;
    this.#process = undefined;
    this.network.serverPort = undefined;
    await running.kill();
    this.errors.push(...(running.output().match(/^\{.*\}$/gm) ?? []));
  }

  /** The databases of matches in memory. SQLite removes its log file when workerd evicts one. */
  awake(): string[] {
    const matches = join(this.#folder, 'tavolo-Match');
    if (!existsSync(matches)) return [];
    return readdirSync(matches).filter((name) => {
      if (!/^[0-9a-f]{64}\.sqlite-wal$/.test(name)) return false;
      // An older one was left by a killed server.
      const writtenAt = statSync(join(matches, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      return writtenAt > this.#startedAt;
    });
  }
}
