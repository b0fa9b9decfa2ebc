/**
 * Several people at one device: which of them moves, and whose secrets the screen shows. Where they
 * have any, the screen is covered whenever another of them is to move, until that person asks.
 */
import { batch, computed, signal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import { seatsToMove } from '../../games/traits';
import type { Cursor } from './cursor';
import type { Viewer } from './engine';

export class SharedDevice {
  readonly #seats: PlayerID[];
  readonly #cursor: Cursor;
  readonly #viewsDiffer: () => boolean;
  /** Of several seats that may move, this one does. */
  readonly #preferred = signal<PlayerID | undefined>(undefined);
  /** The seat of the person who has the device. Absent while it is being passed on. */
  readonly #holder = signal<PlayerID | undefined>(undefined);

  /** Who had the device before it was covered. They may not have seen what their move did. */
  lastHolder?: PlayerID;
  /** The people's seats that may move now. */
  readonly active = computed(() =>
    seatsToMove(this.#cursor.lastRevealed.value.ctx).filter((seat) => this.#seats.includes(seat)),
  );
  /** The one of them that the board moves for. */
  readonly mover = computed((): PlayerID | undefined => {
    const active = this.active.value;
    return active.find((seat) => seat === this.#preferred.value) ?? active[0];
  });
  /**
   * Whether the people have anything to hide from each other. A deck that nobody sees does not
   * count.
   */
  readonly isPrivate = computed(() => this.#viewsDiffer());
  readonly viewer = computed((): Viewer => {
    const holder = this.#holder.value;
    return (this.isPrivate.value ? holder : (this.mover.value ?? holder)) ?? null;
  });
  /** Whether the screen waits for the mover to take the device. */
  readonly covered = computed(() => this.viewer.value === null && this.mover.value !== undefined);

  /** Stops following the cursor. */
  readonly stop: () => void;

  constructor(
    seats: PlayerID[],
    cursor: Cursor,
    viewsDiffer: () => boolean,
    awaited: () => PlayerID[],
  ) {
    this.#seats = seats;
    this.#cursor = cursor;
    this.#viewsDiffer = viewsDiffer;
    // After each move the device goes to somebody whom the game waits for, and stays if that is its holder.
    this.stop = cursor.lastRevealed.subscribe(() => {
      const mover = this.mover.value;
      const due = this.active.value.filter((seat) => awaited().includes(seat));
      if (mover !== undefined) this.passTo(due.includes(mover) ? mover : (due[0] ?? mover));
    });
  }

  /** Makes one of the active seats the mover, and covers what the holder must not show them. */
  passTo(seat: PlayerID): void {
    batch(() => {
      this.#preferred.value = seat;
      if (this.#holder.value === seat) return;
      this.lastHolder = this.#holder.value ?? this.lastHolder;
      this.#holder.value = this.isPrivate.value ? undefined : seat;
    });
  }

  /** Uncovers the screen for the person in this seat. */
  showTo(seat: PlayerID): void {
    this.#holder.value = seat;
  }
}
