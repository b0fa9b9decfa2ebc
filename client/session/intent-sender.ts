import { INTENTS_PER_MOVE } from '../../protocol/intent';
import type { Intent } from '../games/contract';

/** The gap after a move's first intent. Each next gap is longer, so that they last a long think. */
const FIRST_GAP_MS = 300;
const GAP_GROWTH = 1.2;

/** Thins a board's stream of intents to a few for each move. After each gap the latest one goes. */
export class IntentSender {
  readonly #send: (intent: Intent) => boolean;
  #sentCount = 0;
  #lastSent?: Intent;
  #latest?: Intent;
  #gap?: ReturnType<typeof setTimeout>;

  /** `send` tells whether the intent went. One that did not is not counted. */
  constructor(send: (intent: Intent) => boolean) {
    this.#send = send;
  }

  update(intent: Intent): void {
    this.#latest = intent;
    if (this.#gap === undefined) this.#sendLatest();
  }

  /** Drops what waits, and starts on the next move's allowance. */
  reset(): void {
    clearTimeout(this.#gap);
    this.#gap = this.#latest = this.#lastSent = undefined;
    this.#sentCount = 0;
  }

  #sendLatest(): void {
    this.#gap = undefined;
    const intent = this.#latest;
    if (!intent || intent.join() === this.#lastSent?.join()) return;
    if (this.#sentCount >= INTENTS_PER_MOVE || !this.#send(intent)) return;
    this.#lastSent = intent;
    const gapMs = FIRST_GAP_MS * GAP_GROWTH ** this.#sentCount++;
    this.#gap = setTimeout(() => this.#sendLatest(), gapMs);
  }
}
