// Runs the author's game in a process of its own, and notices when that hangs or dies. A thread
// would not do: when one array outgrows a thread's memory, V8 ends the whole process.

import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync, openSync, readFileSync, truncateSync } from 'node:fs';
import type { SourceMapPayload } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadFailure, withNodeBundle, type NodeBundle } from '../author/load';
import { findFile, isAuthors } from '../author/bundle';
import type { Place } from '../author/places';
import { DIST, ownModule } from '../dist';
import { UsageError } from '../usage';
import type {
  Finding,
  GameFacts,
  JobName,
  JobOf,
  PlayedMatch,
  Replayed,
  Reply,
  ResultOf,
} from './jobs';
import { describeCall } from './jobs';
import { readJournal, type LastCall } from './journal';

/** Twice what a Worker may use. */
const MEMORY_MB = 256;
/** Time is counted in ticks, so that a machine which sleeps or stalls is not taken for a hang. */
const TICK_MS = 100;
/** How long a process has to print its stack once it is interrupted. */
const GRACE_TICKS = 20;
/** Loading includes starting Node and compiling the bundle three times. */
const LOAD_FACTOR = 4;
const STDERR_KEPT = 20_000;

export interface SandboxOptions {
  file: string;
  /** The value of `--game`. */
  wanted?: string;
  /** The site gives it a `bot`, so it has one without `ai.enumerate`. */
  hasOwnBot?: boolean;
  /** The value of `--moves`. */
  movesFile?: string;
  /** The most seconds for one call of the game's code. */
  timeout: number;
}

/** How the process ended in the middle of a job. */
interface Death {
  kind: 'hang' | 'crash';
  /** Follows the name of what was running. */
  cause: string;
  stack?: string;
}

function findingOf({ kind, cause, stack }: Death, { plays, calling = 'setup' }: LastCall): Finding {
  if (typeof calling === 'string') {
    const failed = calling === 'setup';
    return { kind, id: calling, message: `${calling} ${cause}`, stack, plays, failed };
  }
  const message = `${describeCall(calling)} ${cause}`;
  return { kind, id: calling.name, message, stack, plays: [...plays, calling], failed: true };
}

export class Sandbox {
  readonly #options: SandboxOptions;
  readonly #game: NodeBundle;
  readonly #journalPath: string;
  readonly #journal: number;
  #child?: ChildProcess;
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
    const { file, wanted, hasOwnBot, movesFile, timeout } = this.#options;
    this.#stderr = '';
    this.#child = fork(join(DIST, 'command/check-runner.js'), {
      execArgv: [`--max-old-space-size=${MEMORY_MB}`, '--trace-sigint'],
      env: { ...process.env, NODE_ENV: 'production' },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', this.#journal],
    });
    this.#child.stderr!.on('data', (text: Buffer) => {
      this.#stderr = (this.#stderr + text.toString()).slice(-STDERR_KEPT);
    });
    this.#child.on('close', () => (this.#child = undefined));

    const job = { url: this.#game.url.href, file, wanted, hasOwnBot, movesFile };
    const reply = await this.#ask('load', job, LOAD_FACTOR * timeout);
    if ('result' in reply) return reply.result;
    if ('cause' in reply) throw new UsageError(`Loading ${file} ${reply.cause}.`);
    const { message, stack, isUsage } = reply.error;
    throw isUsage ? new UsageError(message) : loadFailure(file, { message, stack }, this.#game);
  }

  /** A hang or a crash is returned as the match's one finding. */
  async play(job: JobOf<'play'>, timeout?: number): Promise<PlayedMatch> {
    const died = (finding: Finding): PlayedMatch => ({
      ending: { type: 'stopped' },
      length: finding.plays.length,
      reached: [],
      findings: [finding],
    });
    return this.run('play', job, died, timeout);
  }

  replay(job: JobOf<'replay'>): Promise<Replayed> {
    return this.run('replay', job, (finding) => ({ steps: [], finding }));
  }

  /** Does a job. If the process dies in it, `died` makes the result. */
  async run<Name extends JobName>(
    name: Name,
    job: JobOf<Name>,
    died: (finding: Finding) => ResultOf<Name>,
    timeout = this.#options.timeout,
  ): Promise<ResultOf<Name>> {
    if (!this.#child) await this.load();
    const reply = await this.#ask(name, job, timeout);
    if ('result' in reply) return reply.result;
    if ('error' in reply) throw new Error(reply.error.stack ?? reply.error.message);
    return died(findingOf(reply, readJournal(this.#journalPath)));
  }

  /** The text of the author's files. */
  readSource(): string {
    const map = new URL(`${this.#game.url.href}.map`);
    const { sources, sourcesContent }: SourceMapPayload = JSON.parse(readFileSync(map, 'utf8'));
    const isOwn = (at: number) => isAuthors(join(fileURLToPath(map), '..', sources[at]));
    return sourcesContent.filter((_, at) => isOwn(at)).join('\n');
  }

  /** The frames of a stack that are in the author's source, innermost first. */
  findPlaces(stack = ''): Place[] {
    return this.#game.findPlaces(stack);
  }

  #ask<Name extends JobName>(
    name: Name,
    job: JobOf<Name>,
    seconds: number,
  ): Promise<Reply<ResultOf<Name>> | Death> {
    const child = this.#child!;
    const limit = Math.ceil((1000 * seconds) / TICK_MS);
    let size = 0;
    let idleTicks = 0;
    // By its path: Windows does not let a descriptor that was opened to append truncate its file.
    truncateSync(this.#journalPath);

    return new Promise((resolve) => {
      const watch = setInterval(() => {
        const latest = fstatSync(this.#journal).size;
        idleTicks = latest === size || idleTicks > limit ? idleTicks + 1 : 0;
        size = latest;
        if (idleTicks === limit + 1) child.off('message', finish).kill('SIGINT');
        if (idleTicks === limit + GRACE_TICKS) child.kill('SIGKILL');
      }, TICK_MS);

      const onClose = (): void => {
        const cause = 'does not return';
        finish(idleTicks > limit ? { kind: 'hang', cause, stack: this.#stderr } : this.#crash());
      };
      function finish(reply: Reply<ResultOf<Name>> | Death): void {
        clearInterval(watch);
        child.off('message', finish).off('close', onClose);
        resolve(reply);
      }
      child.on('message', finish).on('close', onClose);
      // A send fails only if the process has died, which `onClose` reports.
      child.send({ name, job }, () => {});
    });
  }

  #crash(): Death {
    const isMemory = /out of memory|invalid size/i.test(this.#stderr);
    const cause = isMemory ? `uses more than ${MEMORY_MB} MB of memory` : 'ends the process';
    return { kind: 'crash', cause };
  }

  async #close(): Promise<void> {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'close');
    closeSync(this.#journal);
  }
}
