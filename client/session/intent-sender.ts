/**
 * Thins a board's stream of intents to `INTENTS_PER_MOVE`, without leaving a false one on the
 * others' screens. The first frames follow the move as it changes. The later ones wait until it has
 * settled, and withdraw an intent that is out of date meanwhile. The very last can only withdraw.
 */
import { INTENTS_PER_MOVE, NO_INTENT } from '../../protocol/intent';
import type { Intent } from '../games/contract';

/** How many frames may show a move that is still changing. */
const LIVE_FRAMES = 10;
/** The shortest gap between frames. Among the live ones each gap is longer, so that they last. */
const GAP_MS = 300;
const GAP_GROWTH = 1.3;
/** A move that has not changed for this long has settled. */
const SETTLE_MS = 1000;
/** The longest that the others are left with an intent that is out of date. */
const STALE_MS = 3000;

type Timer = 'gap' | 'settle' | 'stale';

const isSame = (one: Intent, other: Intent | undefined): boolean => one.join() === other?.join();

export class IntentSender {
  readonly #send: (intent: Intent) => boolean;
  readonly #timers = new Map<Timer, ReturnType<typeof setTimeout>>();
  #sentCount = 0;
  #latest: Intent = NO_INTENT;
  /** What all the others see, if that is known. */
  #shown: Intent | undefined = NO_INTENT;

  /** `send` tells whether the intent went. One that did not is not counted. */
  constructor(send: (intent: Intent) => boolean) {
    this.#send = send;
  }

  update(intent: Intent): void {
    if (isSame(intent, this.#latest)) return;
    this.#latest = intent;
    this.#start('settle', SETTLE_MS, () => this.#sendIfDue());
    if (!this.#timers.has('stale')) this.#start('stale', STALE_MS, () => this.#show(NO_INTENT));
    this.#sendIfDue();
  }

  /** A viewer has arrived, so the intent is sent again, unless only the last frame is left. */
  noteArrival(): void {
    if (!isSame(NO_INTENT, this.#shown) && !this.#isAtLastFrame) this.#shown = undefined;
    this.#sendIfDue();
  }

  /** The others may still see what an earlier socket sent, even one from before a reload. */
  noteConnection(): void {
    this.#shown = undefined;
    this.#sendIfDue();
  }

  /** Drops what waits, and starts on the next move's allowance. */
  reset(): void {
    for (const timer of this.#timers.keys()) this.#cancel(timer);
    this.#latest = this.#shown = NO_INTENT;
    this.#sentCount = 0;
  }

  get #isAtLastFrame(): boolean {
    return this.#sentCount >= INTENTS_PER_MOVE - 1;
  }

  #sendIfDue(): void {
    const isSettled = !this.#timers.has('settle');
    if (isSame(this.#latest, this.#shown)) {
      // A move that only passes through what is shown does not make that true again.
      if (isSettled) this.#cancel('stale');
      return;
    }
    if (this.#timers.has('gap')) return;
    if (this.#isAtLastFrame) this.#show(NO_INTENT);
    else if (this.#sentCount < LIVE_FRAMES || isSettled) this.#show(this.#latest);
  }

  #show(intent: Intent): void {
    if (isSame(intent, this.#shown) || this.#sentCount >= INTENTS_PER_MOVE) return;
    if (!this.#send(intent)) return;
    this.#shown = intent;
    const growth = ++this.#sentCount < LIVE_FRAMES ? GAP_GROWTH ** (this.#sentCount - 1) : 1;
    this.#cancel('stale');
    this.#start('gap', GAP_MS * growth, () => this.#sendIfDue());
  }

  #start(timer: Timer, delayMs: number, onEnd: () => void): void {
    this.#cancel(timer);
    const end = (): void => {
      this.#timers.delete(timer);
      onEnd();
    };
    this.#timers.set(timer, setTimeout(end, delayMs));
  }

  #cancel(timer: Timer): void {
    clearTimeout(this.#timers.get(timer));
    this.#timers.delete(timer);
  }
}
