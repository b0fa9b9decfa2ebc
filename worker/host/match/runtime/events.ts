// What a room announces to its listeners.

import type { PlayerID } from 'boardgame.io';
import type { Play } from '../../../../protocol/frames';
import type { TableAction } from '../../../../protocol/table';
import { logError } from '../../log';
import { statusOf, type MatchState } from '../core/model';

/** Why a match changed. */
export type CommitCause =
  | { type: 'create' }
  | { type: 'join' | 'update' | 'leave'; seat: PlayerID }
  /** A move, event, undo or redo, by a person, a bot or a stand-in. */
  | { type: 'play'; seat: PlayerID; play: Play }
  | { type: 'action'; seat: PlayerID; action: TableAction }
  /** A side ran out of time, and has lost or is out. */
  | { type: 'flag' }
  /** The host has paused the clock, because it could not take a move or could not be reached. */
  | { type: 'pause' }
  /** The match has reached a limit on its size, and has ended. */
  | { type: 'full' }
  /** A bot or a stand-in could not move. */
  | { type: 'bot-fault' }
  /** The rematch, or the match of a `playAgain`, has been created. */
  | { type: 'next-match'; matchID: string };

/** A change that has been stored and sent. Its states are unfiltered: they hold the secrets. */
export interface CommitEvent {
  /** Absent when the match has just been created. */
  before?: MatchState;
  after: MatchState;
  cause: CommitCause;
}

/** One of a seat's connections has opened or closed, or its page was hidden or shown. Spectators are not announced. */
export interface PresenceEvent {
  seat: PlayerID;
  /** Whether the seat has any connection now. */
  connected: boolean;
}

/** Whether this is the commit that ended the match, by the game's rules or by the table's. */
export function endsMatch({ before, after }: CommitEvent): boolean {
  return statusOf(after) === 'over' && (!before || statusOf(before) !== 'over');
}

export type Listener<Event> = (event: Event) => void | Promise<void>;

/** The listeners to one kind of event. None can fail or delay the sender, or another listener. */
export class Listeners<Event> {
  readonly #listeners: Listener<Event>[] = [];

  add(listener: Listener<Event>): void {
    this.#listeners.push(listener);
  }

  /** Calls each in turn and waits for none. A throw or a rejection is logged under `matchID`. */
  emit(event: Event, matchID: string): void {
    for (const listener of this.#listeners) {
      const call = async () => listener(event);
      call().catch((error) => logError('listener', matchID, error));
    }
  }
}
