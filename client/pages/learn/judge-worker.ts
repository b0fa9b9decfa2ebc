import { wrap, type Remote } from 'comlink';
import type { PuzzleJudge, Verdict } from '../../../games/puzzles';
import type { Move } from '../../../games/traits';
import { reloadIfOutdated } from '../../updates/new-build';

/** A `PuzzleJudge` whose answers take time, and may fail. */
export interface AsyncJudge {
  judge(solution: unknown, played: Move[]): Promise<Verdict>;
  hint(solution: unknown, played: Move[]): Promise<Move>;
}

interface Running {
  worker: Worker;
  /** Kept with its worker: once Comlink's proxy is collected, the worker goes deaf. */
  remote: Remote<PuzzleJudge>;
  /** A script that fails to load would leave a call unanswered. This rejects instead. */
  failure: Promise<never>;
}

/** Runs a game's judge off the page's thread. One that fails to start is tried again at each call. */
export class JudgeWorker implements AsyncJudge {
  readonly #start;
  #running?: Running;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  judge(solution: unknown, played: Move[]): Promise<Verdict> {
    return this.#ask<Verdict>((remote) => remote.judge(solution, played));
  }

  hint(solution: unknown, played: Move[]): Promise<Move> {
    return this.#ask((remote) => remote.hint(solution, played));
  }

  stop(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
  }

  async #ask<Answer>(call: (remote: Remote<PuzzleJudge>) => Promise<Answer>): Promise<Answer> {
    const { remote, failure } = (this.#running ??= this.#launch());
    return Promise.race([call(remote), failure]);
  }

  #launch(): Running {
    const worker = this.#start();
    const failure = new Promise<never>((_, reject) => {
      worker.onerror = () => {
        this.stop();
        reject(new Error('The puzzles’ worker did not start'));
      };
    });
    failure.catch(reloadIfOutdated);
    return { worker, remote: wrap<PuzzleJudge>(worker), failure };
  }
}
