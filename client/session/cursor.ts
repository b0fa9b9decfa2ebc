import { batch, computed, signal } from '@preact/signals';
import type { Position, TableTraits } from '../../games/traits';
import type { Step } from '../../protocol/record';
import type { Playout } from '../games/contract';

/** With more moves than this still to show, the oldest are skipped. */
const MAX_BACKLOG = 4;

interface TimelineOptions {
  traits?: TableTraits;
  isBot: (step: Step) => boolean;
}

/**
 * What of a match is on the screen. Moves arrive at once, but each is shown in turn, and
 * nothing that follows from a move is revealed until it has played out.
 */
export class Timeline {
  /** Every step that is known, shown or not. */
  readonly steps = signal<Step[]>([]);
  /** The last step that the viewer may know of. */
  readonly revealed = signal(0);
  /** The step at rest on the board: behind `revealed` while the viewer looks back. */
  readonly at = signal(0);
  /** A position that the debug panel shows instead. */
  readonly preview = signal<Position | undefined>(undefined);
  readonly #startsAt = signal<number | undefined>(undefined);

  readonly step = computed(() => this.steps.value[this.at.value]);
  readonly latest = computed(() => this.steps.value[this.revealed.value]);
  readonly lookingBack = computed(() => this.at.value < this.revealed.value);
  /** Whether every known move has been revealed. */
  readonly caughtUp = computed(() => this.revealed.value === this.steps.value.length - 1);
  readonly playout = computed((): Playout<unknown> | undefined => {
    const startsAt = this.#startsAt.value;
    return startsAt === undefined
      ? undefined
      : { to: this.steps.value[this.at.value + 1], startsAt };
  });

  readonly #options: TimelineOptions;
  #timer?: ReturnType<typeof setTimeout>;
  #visible = true;

  constructor(steps: Step[], options: TimelineOptions) {
    this.#options = options;
    this.reset(steps);
  }

  /** Jumps to the end of another history. */
  reset(steps: Step[]): void {
    batch(() => {
      this.steps.value = steps;
      this.revealed.value = 0;
      this.#rest(steps.length - 1);
    });
  }

  /** Takes the same history with moves added, confirmed or taken back. */
  update(steps: Step[]): void {
    const last = steps.length - 1;
    batch(() => {
      this.steps.value = steps;
      this.revealed.value = Math.min(this.revealed.value, last);
      // The move that was playing out may have been refused, or overtaken by a resignation.
      if (!steps[this.at.value + 1]?.move) this.#rest(Math.min(this.at.value, last));
      this.#showNext();
    });
  }

  /** Moves through the replay. One step forward plays out; anything else jumps. */
  go(index: number): void {
    const target = Math.max(0, Math.min(index, this.revealed.value));
    batch(() => {
      if (target === this.at.value + 1) this.#play(0);
      else if (target !== this.at.value) this.#rest(target);
      this.#showNext();
    });
  }

  /** Steps on; in a replay, a move that is still playing out is cut short. */
  forward(): void {
    if (!this.lookingBack.value) return;
    if (this.playout.value) this.#rest(this.at.value + 1);
    this.go(this.at.value + 1);
  }

  /** Nobody watches a hidden page, and its timers are slowed: it skips to the end. */
  setVisible(visible: boolean): void {
    this.#visible = visible;
    batch(() => this.#showNext());
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #rest(index: number): void {
    this.stop();
    batch(() => {
      this.#startsAt.value = undefined;
      this.at.value = index;
      this.revealed.value = Math.max(this.revealed.value, index);
    });
  }

  #showNext(): void {
    const last = this.steps.value.length - 1;
    if (this.lookingBack.value) {
      this.revealed.value = last;
      return;
    }
    if (!this.#visible) this.#rest(last);
    if (this.playout.value || this.at.value === last) return;
    if (last - this.at.value > MAX_BACKLOG) this.#rest(last - 1);
    const { traits, isBot } = this.#options;
    this.#play(isBot(this.steps.value[this.at.value + 1]) ? (traits?.windUpMs ?? 0) : 0);
  }

  #play(windUpMs: number): void {
    const next = this.at.value + 1;
    const { move, G } = this.steps.value[next];
    const duration = windUpMs + ((move && this.#options.traits?.playoutMs?.(G)) ?? 0);
    const finish = (): void =>
      batch(() => {
        this.#rest(next);
        this.#showNext();
      });
    if (duration === 0) return finish();
    this.stop();
    this.#startsAt.value = performance.now() + windUpMs;
    this.#timer = setTimeout(finish, duration);
  }
}
