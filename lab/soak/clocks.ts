import type { Table } from '../../protocol/table';
import type { Outages } from './outages';

/** The soak and the host read the time at slightly different moments. */
const TOLERANCE_MS = 250;

/**
 * Checks that a time bank without an increment was charged for no outage. A turn can have begun no
 * sooner than the move before it was first sent, and ended no later than the next state was first seen.
 */
export class ClockAudit {
  readonly #outages: Pick<Outages, 'downMs'>;
  /** By the id of the state in which it is played. */
  readonly #turns = new Map<number, { side?: number; from?: number; to?: number }>();

  constructor(outages: Pick<Outages, 'downMs'>) {
    this.#outages = outages;
  }

  sent(stateID: number, now = Date.now()): void {
    this.#turn(stateID + 1).from ??= now;
  }

  /** A later state has been seen. */
  ended(stateID: number, now = Date.now()): void {
    this.#turn(stateID).to ??= now;
  }

  setMover(stateID: number, side: number): void {
    this.#turn(stateID).side = side;
  }

  /** How many turns an outage interrupted. */
  get interrupted(): number {
    return this.#spans().filter(({ downMs }) => downMs > 0).length;
  }

  faults({ clock, gameover }: Pick<Table, 'clock' | 'gameover'>): string[] {
    const { control, remainingMs } = clock!;
    return remainingMs.flatMap((remaining, side) => {
      const charged = control.seconds * 1000 - remaining;
      const turns = this.#spans().filter((turn) => turn.side === side);
      const had = turns.reduce((sum, { upMs }) => sum + upMs, 0);
      if (charged <= had + TOLERANCE_MS) return [];
      const what = remaining === 0 && gameover?.reason === 'time' ? 'lost by a restart: it ' : '';
      return `side ${side} ${what}was charged ${charged} ms, but the host was up for ${had} ms of its turns`;
    });
  }

  #turn(stateID: number) {
    const turn = this.#turns.get(stateID) ?? {};
    this.#turns.set(stateID, turn);
    return turn;
  }

  #spans() {
    return [...this.#turns.values()].flatMap(({ side, from, to }) => {
      if (from === undefined || to === undefined) return [];
      const downMs = this.#outages.downMs(from, to);
      return { side, downMs, upMs: to - from - downMs };
    });
  }
}
