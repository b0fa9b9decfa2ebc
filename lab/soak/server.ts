import { type ChildProcess, fork } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Limits } from '../../protocol/limits';
import { DIST, SITE_MARKER } from '../../cli/dist';
import { RAISED_LIMITS } from '../harness/test-server';
import { LOOPBACK } from '../../cli/serve/options';
import { readWranglerToml } from '../../cli/serve/workerd';
import { FaultyNetwork } from './network';
import { Outages } from './outages';
import { Receiver } from './receiver';

/** One listing has to hold every listed match of the soak. */
const LIMITS: Partial<Limits> = {
  ...RAISED_LIMITS,
  botPauseMs: 20,
  listedMatches: 100_000,
  listingBytes: 50_000_000,
};

const KEPT_FAULTS = 100;
const WORKERD_END_MS = 5000;
const START_MS = 60_000;

/** Which process a kill hits: workerd, or the `tavolo serve` that started it. */
export type Victim = 'workerd' | 'serve';

/** One `tavolo serve`, with what it has told of itself so far. */
interface Serve {
  child: ChildProcess;
  port?: number;
  workerdID?: number;
  lastLine?: string;
}

const hasEnded = ({ child }: Serve): boolean => (child.exitCode ?? child.signalCode) !== null;

function isRunning(processID: number): boolean {
  try {
    process.kill(processID, 0);
    // In a container, an orphan that has ended may stay listed for good.
    return (
      process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${processID}/stat`, 'utf8'))
    );
  } catch {
    return false;
  }
}

/** A folder as `tavolo build` writes it, with the soak's Worker and no pages. */
function writeSite(site: string): void {
  const config = readWranglerToml();
  const assets = { ...config.assets, directory: 'public' };
  mkdirSync(join(site, assets.directory), { recursive: true });
  copyFileSync(join(DIST, 'lab/soak-site.js'), join(site, 'index.js'));
  writeFileSync(
    join(site, 'wrangler.json'),
    JSON.stringify({ ...config, main: 'index.js', assets }),
  );
  writeFileSync(join(site, SITE_MARKER), '{}');
}

/** `tavolo serve` in a process of its own, behind a faulty network, with its matches in `folder`. */
export class SoakServer {
  readonly network = new FaultyNetwork();
  readonly receiver = new Receiver();
  readonly outages = new Outages();
  /** The first of the host's own error lines, and any workerd that outlived its parent. */
  readonly faults: string[] = [];
  readonly #folder: string;
  #serve?: Serve;
  #next = this.#fork();
  #startedAt = 0;

  constructor(folder: string) {
    this.#folder = folder;
    writeSite(join(folder, 'site'));
  }

  /** Resolves to the address for clients, which outlasts restarts. */
  async open(): Promise<string> {
    await this.receiver.listen();
    await this.start();
    return this.network.listen();
  }

  async close(): Promise<void> {
    this.#next.child.kill('SIGKILL');
    if (this.#serve) await this.kill('serve');
    this.network.close();
    this.receiver.close();
  }

  /** Waits until the host answers. `tavolo serve` is started if it is not running. */
  async start(): Promise<void> {
    this.#startedAt = Date.now();
    const last = this.#serve;
    while (!(await this.#answers())) {
      if (this.#serve === last && (!last || hasEnded(last))) this.#startServe();
      else if (hasEnded(this.#serve!) || Date.now() > this.#startedAt + START_MS) {
        throw new Error(`tavolo serve did not start: ${this.#serve!.lastLine}`);
      }
      await sleep(10);
    }
    this.outages.end();
    this.network.serverPort = this.#serve!.port;
  }

  /** SIGKILL to that process alone. Resolves when workerd has ended. */
  async kill(victim: Victim): Promise<void> {
    const serve = this.#serve!;
    const { workerdID } = serve;
    serve.workerdID = undefined;
    this.network.serverPort = undefined;
    if (victim === 'serve') serve.child.kill('SIGKILL');
    else process.kill(workerdID!, 'SIGKILL');

    const deadline = Date.now() + WORKERD_END_MS;
    while (workerdID !== undefined && isRunning(workerdID)) {
      if (Date.now() > deadline) {
        this.#note('workerd outlived a killed tavolo serve');
        process.kill(workerdID, 'SIGKILL');
        break;
      }
      await sleep(2);
    }
    this.outages.begin();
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

  #note(fault: string): void {
    if (this.faults.length < KEPT_FAULTS) this.faults.push(fault);
  }

  #fork(): Serve {
    const child = fork(join(DIST, 'lab/soak-serve.js'), { silent: true });
    const serve: Serve = { child };
    child.on('message', (workerdID: number) => (serve.workerdID = workerdID));
    for (const input of [child.stdout!, child.stderr!]) {
      createInterface({ input }).on('line', (line) => {
        serve.lastLine = line;
        if (line.startsWith('{')) this.#note(`The host logged ${line}`);
        if (line.startsWith('Tavolo is at ')) serve.port = Number(line.split(':').at(-1));
      });
    }
    return serve;
  }

  #startServe(): void {
    const vars = {
      TAVOLO_LIMITS: JSON.stringify(LIMITS),
      TAVOLO_PUSH_SERVICES: this.receiver.url,
      RESULTS_URL: `${this.receiver.url}/results`,
    };
    const flags = Object.entries(vars).map(([name, value]) => `--var=${name}=${value}`);
    this.#serve = this.#next;
    this.#serve.child.send([
      join(this.#folder, 'site'),
      '--port=0',
      `--data=${this.#folder}`,
      ...flags,
    ]);
    this.#next = this.#fork();
  }

  async #answers(): Promise<boolean> {
    const { port, workerdID } = this.#serve ?? {};
    if (port === undefined || workerdID === undefined) return false;
    return fetch(`http://${LOOPBACK}:${port}/games`).then(
      async (reply) => reply.ok && Boolean(await reply.text()),
      () => false,
    );
  }

  #files(pattern: RegExp): string[] {
    const matches = join(this.#folder, 'tavolo-Match');
    const names = existsSync(matches) ? readdirSync(matches) : [];
    return names.filter((name) => pattern.test(name)).map((name) => join(matches, name));
  }
}
