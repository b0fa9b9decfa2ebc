// Runs the author's game in a process of its own, and notices when that hangs or dies. A thread
// would not do: when one array outgrows a thread's memory, V8 ends the whole process.

import { once } from 'node:events';
import { closeSync, fstatSync, openSync, truncateSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Remote } from 'comlink';
import type { ExportedStep } from '../../protocol/export';
import type { SourcePlace } from '../../protocol/match-file';
import { findFile } from '../author/bundle';
import { loadFailure, withNodeBundle, type NodeBundle } from '../author/load';
import { Child } from '../child';
import { ownModule } from '../dist';
import { UsageError } from '../usage';
import { describeCall, isFatal, isFault } from './jobs';
import type { Finding, GameFacts, GameSource, Issue, MatchJob, PlayedMatch, Start } from './jobs';
import { readJournal } from './journal';
import type { Jobs } from './runner/check-runner';

/** Twice what a Worker may use. */
const MEMORY_MB = 256;
/** Time is counted in ticks, so that a machine which sleeps or stalls is not taken for a hang. */
const TICK_MS = 100;
/** How long a process has to print its stack once it is interrupted. */
const GRACE_TICKS = 20;
/** Loading includes starting Node and compiling the bundle three times. */
const LOAD_FACTOR = 4;
const STDERR_KEPT = 20_000;

export interface SandboxOptions extends GameSource {
  /** The most seconds for one call of the game's code. */
  timeout: number;
}

/** A finding in a known match, with its place in the author's source if it has one. */
export interface Placed extends Finding {
  start: Start;
  place?: SourcePlace;
  /** The same for every finding that has the same cause. */
  key: string;
}

/** How the process ended in the middle of a job. Its `message` follows the name of what was running. */
type Death = Omit<Issue, 'id'>;

export class Sandbox {
  readonly #options: SandboxOptions;
  readonly #game: NodeBundle;
  readonly #journalPath: string;
  readonly #journal: number;
  #child?: Child<Jobs>;
  #stderr = '';

  /** Bundles the game, and lends `use` a sandbox for it. */
  static async with<T>(options: SandboxOptions, use: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const path = findFile(options.file);
    const moves = options.movesFile && JSON.stringify(findFile(options.movesFile));
    const gameEntry = `${moves ? `export * as listing from ${moves};` : ''}
      export * as exported from ${JSON.stringify(path)};
      export { version } from 'boardgame.io/package.json';
      export { InitializeGame } from 'boardgame.io/internal';
      export { hostGame } from ${ownModule('worker/host/hosted-game.ts')};`;
    return withNodeBundle(path, gameEntry, async (game) => {
      const sandbox = new Sandbox(options, game);
      return use(sandbox).finally(() => sandbox.#close());
    });
  }

  private constructor(options: SandboxOptions, game: NodeBundle) {
    this.#options = options;
    this.#game = game;
    this.#journalPath = `${fileURLToPath(game.url)}.journal`;
    this.#journal = openSync(this.#journalPath, 'a');
  }

  /** Starts a process and loads the game in it. The other methods do so again after a death. */
  async load(): Promise<GameFacts> {
    const { file, timeout } = this.#options;
    this.#stderr = '';
    this.#child = new Child('check-runner.js', {
      execArgv: [`--max-old-space-size=${MEMORY_MB}`, '--trace-sigint'],
      env: { ...process.env, NODE_ENV: 'production' },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', this.#journal],
    });
    this.#child.process.stderr!.on('data', (text: Buffer) => {
      this.#stderr = (this.#stderr + text.toString()).slice(-STDERR_KEPT);
    });
    const { url, sources } = this.#game;
    const load = (jobs: Remote<Jobs>) => jobs.load(url.href, this.#options, sources.authorsText());
    const died = ({ message }: Death): never => {
      throw new UsageError(`Loading ${file} ${message}.`);
    };
    return this.#run(load, died, LOAD_FACTOR * timeout).catch((error: unknown) => {
      throw error instanceof UsageError ? error : loadFailure(file, error, sources);
    });
  }

  /** Has the guesser learn from a saved match. */
  study(steps: ExportedStep[]): Promise<void> {
    return this.#run(
      (jobs) => jobs.study(steps),
      () => {},
    );
  }

  /** A hang or a crash is returned as the match's one finding. */
  async play(job: MatchJob, timeout?: number): Promise<PlayedMatch<Placed>> {
    const died = (death: Death): PlayedMatch => {
      const finding = this.#findingOf(death);
      const { length } = finding.plays;
      return { ending: { type: 'stopped' }, length, reached: [], findings: [finding], leaks: [] };
    };
    const match = await this.#run((jobs) => jobs.play(job), died, timeout);
    return { ...match, findings: match.findings.map((found) => this.#place(job.start, found)) };
  }

  /** Plays the steps again, up to the first that differs from its state. */
  async replay(start: Start, saved: ExportedStep[]) {
    const { steps, finding } = await this.#run(
      (jobs) => jobs.replay(start, saved),
      (death) => ({ steps: [], finding: this.#findingOf(death) }),
    );
    return { steps, finding: finding && this.#place(start, finding) };
  }

  /** Does a job, and interrupts it if one call takes `seconds`. If the process dies, `died` makes the result. */
  async #run<Result>(
    job: (jobs: Remote<Jobs>) => Promise<Result>,
    died: (death: Death) => NoInfer<Result>,
    seconds = this.#options.timeout,
  ): Promise<Result> {
    if (this.#child!.hasEnded) await this.load();
    const child = this.#child!;
    const limit = Math.ceil((1000 * seconds) / TICK_MS);
    let size = 0;
    let idleTicks = 0;
    // By its path: Windows does not let a descriptor that was opened to append truncate its file.
    truncateSync(this.#journalPath);
    const watch = setInterval(() => {
      const latest = fstatSync(this.#journal).size;
      idleTicks = latest === size || idleTicks > limit ? idleTicks + 1 : 0;
      size = latest;
      if (idleTicks === limit + 1) child.process.removeAllListeners('message').kill('SIGINT');
      if (idleTicks === limit + GRACE_TICKS) child.process.kill('SIGKILL');
    }, TICK_MS);

    const result = await child.call(job).finally(() => clearInterval(watch));
    if (!child.hasEnded) return result as Result;
    const stack = this.#stderr;
    if (idleTicks > limit) return died({ kind: 'hang', message: 'does not return', stack });
    const isMemory = /out of memory|invalid size/i.test(stack);
    const message = isMemory ? `uses more than ${MEMORY_MB} MB of memory` : 'ends the process';
    return died({ kind: 'crash', message });
  }

  /** The journal tells what was running. */
  #findingOf(death: Death): Finding {
    const { plays, calling } = readJournal(this.#journalPath);
    if (typeof calling === 'string') {
      const message = `${calling} ${death.message}`;
      return { ...death, id: calling, message, plays, failed: calling === 'setup' };
    }
    const message = `${describeCall(calling)} ${death.message}`;
    return { ...death, id: calling.name, message, plays: [...plays, calling], failed: true };
  }

  #place(start: Start, finding: Finding): Placed {
    const { kind, id, stack, pluginPath } = finding;
    const [place] = this.#game.sources.findPlaces(stack);
    // Some plugins from packages, such as bgio-effects, give their own state a random id.
    if (pluginPath && !place) {
      const message = `The seed does not reproduce ${pluginPath}. That is harmless unless the rules read it.`;
      return { ...finding, kind: 'warning', message, start, key: 'plugin' };
    }
    // A loop is interrupted at any of its lines, and may run out of memory or of time first.
    const key = isFatal(finding)
      ? ['fatal', id]
      : [kind, ...(place && isFault(finding) ? [place.file, place.line] : [id])];
    return { ...finding, start, place, key: key.join() };
  }

  async #close(): Promise<void> {
    if (this.#child?.process.kill('SIGKILL')) await once(this.#child.process, 'close');
    closeSync(this.#journal);
  }
}
