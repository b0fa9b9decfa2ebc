import type { PlayerID } from 'boardgame.io';
import { describeLevels, offersLevel } from '../../games/offered-levels';
import { seatsToMove } from '../../games/traits';
import { UsageError } from '../usage';
import type { Timeline } from './timeline';

export interface BotTurn {
  seat: PlayerID;
  level: number;
}

/** Which seats the author has given to bots. The choice lasts from match to match. */
export class Bots {
  paused = false;
  readonly #levels = new Map<PlayerID, number>();

  /** With a `level` of `null`, the seat is the author's again. */
  seat(levels: number[], seat: PlayerID, level: number | null): void {
    if (level === null) return void this.#levels.delete(seat);
    if (levels.length === 0) throw new UsageError('A bot needs the game to have ai.enumerate.');
    if (!offersLevel(levels, level))
      throw new UsageError(`The levels are ${describeLevels(levels)}.`);
    this.#levels.set(seat, level);
  }

  /** Pauses those that are seated. One that is seated later starts at once. */
  pauseSeated(): void {
    this.paused = this.#levels.size > 0;
  }

  /** A save may have taken the chosen level away. */
  levelOf(levels: number[], seat: PlayerID): number | undefined {
    const chosen = this.#levels.get(seat);
    const highest = levels.at(-1);
    return chosen && highest && Math.min(chosen, highest);
  }

  /** Bots play only at the last step, so that stepping back does not set them off. */
  turn(levels: number[], { steps, cursor }: Timeline): BotTurn | undefined {
    const { state } = steps[cursor];
    if (this.paused || !state || cursor < steps.length - 1) return undefined;
    for (const seat of seatsToMove(state.ctx)) {
      const level = this.levelOf(levels, seat);
      if (level !== undefined) return { seat, level };
    }
    return undefined;
  }
}
