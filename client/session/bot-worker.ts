import { wrap, type Remote } from 'comlink';
import { reloadIfOutdated } from '../updates/new-build';
import type { BotChoice, BotRequest, FindMove } from './bot.worker';

/** Runs bots off the page's thread, one request at a time. */
export class BotWorker {
  /** The proxy is kept with its worker: once Comlink's proxy is collected, the worker goes deaf. */
  #running?: { worker: Worker; findMove: Remote<FindMove> };
  #busy = false;

  /** Cancels the request before. The promise of a cancelled request never settles. */
  async findMove(request: BotRequest): Promise<BotChoice> {
    this.cancel();
    if (!this.#running) {
      const worker = new Worker(new URL('./bot.worker.ts', import.meta.url), { type: 'module' });
      this.#running = { worker, findMove: wrap<FindMove>(worker) };
    }
    const { worker, findMove } = this.#running;
    this.#busy = true;
    const move = await new Promise<BotChoice>((resolve, reject) => {
      // A script that fails to load would leave the call unanswered.
      worker.onerror = () => reject(new Error('The bot’s worker did not start'));
      findMove(request).then(resolve, reject);
    }).catch((error: unknown) => {
      void reloadIfOutdated();
      throw error;
    });
    this.#busy = false;
    return move;
  }

  /** A search cannot be interrupted, so a busy worker is ended. An idle one is kept for reuse. */
  cancel(): void {
    if (this.#busy) this.stop();
  }

  stop(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    this.#busy = false;
  }
}
