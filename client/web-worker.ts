/** Calls into a Web Worker that exposes an object of functions through Comlink. */
import { wrap } from 'comlink';
import { reloadIfOutdated } from './updates/new-build';

/** The functions of `Api`, each with its answer promised. */
export type Async<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Answer
    ? (...args: Args) => Promise<Awaited<Answer>>
    : never;
};

export type WorkerCalls<Api> = Async<Api> & {
  /** Starts the worker ahead of the first call. */
  warmUp(): void;
  /** Ends the worker. The calls that it had not answered never settle. */
  stop(): void;
  /** The same, but an idle worker is kept for reuse. A call cannot be interrupted otherwise. */
  cancel(): void;
};

interface Running {
  worker: Worker;
  /** Kept with its worker: once Comlink's proxy is collected, the worker goes deaf. */
  remote: Record<string, (...args: unknown[]) => Promise<unknown>>;
  /** How to reject each call that waits for its answer. */
  waiting: Set<(error: Error) => void>;
}

/** The worker is started by the first call, and again by the first one after it stopped or failed. */
export function connectWorker<Api>(start: () => Worker): WorkerCalls<Api> {
  let running: Running | undefined;

  function stop(): void {
    running?.worker.terminate();
    running = undefined;
  }

  function launch(): Running {
    const worker = start();
    const waiting: Running['waiting'] = new Set();
    // A script that fails to load, as after a deploy, would leave the calls unanswered.
    worker.onerror = () => {
      stop();
      for (const reject of waiting) reject(new Error('A Web Worker did not start'));
      void reloadIfOutdated();
    };
    return { worker, remote: wrap<Running['remote']>(worker), waiting };
  }

  function call(name: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const { remote, waiting } = (running ??= launch());
      waiting.add(reject);
      remote[name](...args)
        .finally(() => waiting.delete(reject))
        .then(resolve, reject);
    });
  }

  const own: Record<string, () => void> = {
    warmUp: () => void (running ??= launch()),
    stop,
    cancel: () => running?.waiting.size && stop(),
  };
  return new Proxy(own, {
    get: (_, name: string) => own[name] ?? ((...args: unknown[]) => call(name, args)),
  }) as WorkerCalls<Api>;
}
