import { wrap, type Remote } from 'comlink';
import type { Move } from '../../games/traits';
import type { Question, Think } from './bot.worker';

/** Runs bots off the page's thread, one question at a time. */
export class Thinker {
  /** The proxy lives as long as its worker: once one is collected, the worker stops listening. */
  #running?: { worker: Worker; think: Remote<Think> };
  #busy = false;

  /** A question that is cancelled is never answered. */
  async think(question: Question): Promise<Move> {
    this.cancel();
    if (!this.#running) {
      const worker = new Worker(new URL('./bot.worker.ts', import.meta.url), { type: 'module' });
      this.#running = { worker, think: wrap<Think>(worker) };
    }
    const { worker, think } = this.#running;
    this.#busy = true;
    const move = await new Promise<Move>((resolve, reject) => {
      // A script that fails to load would leave the call unanswered.
      worker.onerror = () => reject(new Error('The bot’s worker did not start'));
      think(question).then(resolve, reject);
    });
    this.#busy = false;
    return move;
  }

  /** A search cannot be interrupted, so its worker is ended. An idle one is kept warm. */
  cancel(): void {
    if (this.#busy) this.stop();
  }

  stop(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    this.#busy = false;
  }
}
