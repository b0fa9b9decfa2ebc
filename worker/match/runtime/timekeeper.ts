// What the clock does to a match: it ends it on time, but not for time that the host itself lost.

import type { PlayerID } from 'boardgame.io';
import { logError } from '../../log';
import { Refused } from '../../refused';
import { flagDueAt, flagOf, isRunningFor, withClockPaused } from '../core/clock';
import { loseMatch } from '../core/endings';
import { expiryOf } from '../core/expiry';
import type { MatchChange, MatchState, Presence } from '../core/model';
import type { Limits } from '../../../protocol/limits';
import type { OwedPause } from './connection';
import type { Connections } from './connections';
import type { CommitCause } from './events';

/** How long a player has to try again after the host failed at their move. */
export const PAUSE_AFTER_FAILURE_MS = 30_000;

/** A player who has found a move that breaks the game gains this many pauses by it, and no more. */
const PAUSES_PER_STEP = 10;

/** The part of a room that the timekeeper uses. */
interface TimedRoom {
  readonly matchID: string;
  readonly live: MatchState | undefined;
  presence(): Presence;
  commit(change: MatchChange, cause: CommitCause): void;
}

export class Timekeeper {
  readonly #room: TimedRoom;
  readonly #connections: Connections;
  readonly #limits: Limits;
  /** A pause that could not be stored yet. The sockets keep a copy, which outlasts hibernation. */
  #owed: OwedPause | undefined;

  constructor(room: TimedRoom, connections: Connections, limits: Limits) {
    this.#room = room;
    this.#connections = connections;
    this.#limits = limits;
    this.#owed = connections.all().find(({ owedPause }) => owedPause)?.owedPause;
  }

  /**
   * Ends the match if the running side's time is up. `actedAt` is when that side did something, if
   * it just has: there is then no move of its own left to wait for.
   */
  settle(actedAt?: number): void {
    if (this.#owed) this.#storePause(this.#owed);
    const match = this.#room.live;
    const flag = match && flagOf(match);
    const now = Date.now();
    if (!flag || (actedAt ?? now) < flag.at) return;
    if (actedAt === undefined && now < flagDueAt(match, this.#room.presence(), this.#limits))
      return;
    if (this.#owed) throw new Error('The clock is paused, and the pause cannot be stored');
    this.#room.commit(loseMatch(match, 'time', flag.side, now), { type: 'flag' });
  }

  /** Pauses a seat's clock if its play failed for a reason of the host's own. */
  excuse(seat: PlayerID, error: unknown): void {
    const match = this.#room.live;
    if (!match || !isRunningFor(match, seat)) return;
    const isAtLimit = error instanceof Refused && error.info.code === 'too-many-moves';
    if (error instanceof Refused && !isAtLimit) return;
    // At the limit no move will ever be taken, so the pause lasts as long as the match.
    const forMs = isAtLimit ? expiryOf(match, this.#limits) - Date.now() : PAUSE_AFTER_FAILURE_MS;
    // A player who keeps trying does not cost a row each time.
    const { readyAt, pauses = 0 } = match.step;
    if (readyAt > Date.now() + forMs / 2 || pauses >= PAUSES_PER_STEP) return;
    this.#storePause(this.#owed ?? { stateID: match.step.state._stateID, from: Date.now(), forMs });
  }

  #storePause(pause: OwedPause): void {
    const match = this.#room.live;
    try {
      if (match?.step.state._stateID === pause.stateID) {
        const paused = withClockPaused(match, pause.from, Date.now() + pause.forMs);
        const step = { ...paused, pauses: (paused.pauses ?? 0) + 1 };
        this.#room.commit({ step }, { type: 'pause' });
      }
      this.#setOwed(undefined);
    } catch (error) {
      if (!this.#owed) logError('pause', this.#room.matchID, error);
      this.#setOwed(pause);
    }
  }

  #setOwed(owedPause: OwedPause | undefined): void {
    this.#owed = owedPause;
    for (const connection of this.#connections.all()) {
      if (connection.owedPause !== owedPause) connection.remember({ owedPause });
    }
  }
}
