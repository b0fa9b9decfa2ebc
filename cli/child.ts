// Calls functions in another process. An author's code runs in one, since it may hang or end it.

import { fork, type ChildProcess, type ForkOptions } from 'node:child_process';
import { join } from 'node:path';
import { expose, wrap, type Endpoint, type Remote } from 'comlink';
import { DIST } from './dist';
import { UsageError } from './usage';

function endpointOf(peer: ChildProcess): Endpoint {
  return {
    // A send fails only if the other process has ended, which `Child.call` reports.
    postMessage: (message) => peer.send(message, () => {}),
    addEventListener: (_, listener) =>
      peer.on('message', (data) => (listener as (event: object) => void)({ data })),
    removeEventListener() {},
  };
}

/** In the child: answers the calls of the process that started it. */
export function answerCalls(calls: object): void {
  expose(calls, endpointOf(process as unknown as ChildProcess));
}

export class Child<Calls> {
  readonly process: ChildProcess;
  hasEnded = false;
  readonly #calls: Remote<Calls>;

  /** `program` is one of the command's bundles. */
  constructor(program: string, options: ForkOptions) {
    this.process = fork(join(DIST, 'command', program), options);
    this.process.on('close', () => (this.hasEnded = true));
    this.#calls = wrap(endpointOf(this.process));
  }

  /** Gives nothing if the process ends first. */
  call<Result>(ask: (calls: Remote<Calls>) => Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      const onClose = (): void => resolve(undefined);
      this.process.on('close', onClose);
      // An error arrives with its name, but without its class.
      const onError = (error?: Error): void =>
        reject(error?.name === 'UsageError' ? new UsageError(error.message) : error);
      void ask(this.#calls)
        .then(resolve, onError)
        .finally(() => this.process.off('close', onClose));
    });
  }
}
