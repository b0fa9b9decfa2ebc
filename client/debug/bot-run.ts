import { signal } from '@preact/signals';
import type { Game } from 'boardgame.io';

/** Simulate sleeps for 100 ms between moves, so a longer silence means that it has ended. */
const QUIET_MS = 400;

type Enumerate = NonNullable<Game['ai']>['enumerate'];

/**
 * Watches and stops the bot of the panel's AI tab, which has no means for either. A bot at work
 * keeps asking for the legal moves, and Simulate ends when it is given none.
 */
export class BotRun {
  readonly running = signal(false);
  #stopped = false;
  #timer?: ReturnType<typeof setTimeout>;

  /** Whether the bot has been told to stop, and has yet to notice. */
  get stopped(): boolean {
    return this.#stopped;
  }

  watch(enumerate: Enumerate): Enumerate {
    return (G, ctx, playerID) => {
      this.noteWork();
      return this.#stopped || ctx.gameover !== undefined ? [] : enumerate(G, ctx, playerID);
    };
  }

  noteWork(): void {
    this.running.value = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.running.value = this.#stopped = false), QUIET_MS);
  }

  stop(): void {
    this.#stopped = this.running.peek();
  }
}
