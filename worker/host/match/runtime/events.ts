// What a room announces to its listeners.

import type { CommitCause, Listener } from '../../extension';
import { logError } from '../../log';
import { statusOf, type MatchState } from '../core/model';

/** A change that has been stored and sent. Its states are unfiltered: they hold the secrets. */
export interface CommitEvent {
  /** Absent when the match has just been created. */
  before?: MatchState;
  after: MatchState;
  cause: CommitCause;
}

/** Whether this is the commit that ended the match, by the game's rules or by the table's. */
export function endsMatch({ before, after, cause }: CommitEvent): boolean {
  if (cause.type === 'create' && cause.imported) return false;
  return statusOf(after) === 'over' && (!before || statusOf(before) !== 'over');
}

/** Calls a listener without waiting for it. Its throw or its rejection goes to `onFailure`. */
export function callSafely<Event>(
  listener: Listener<Event>,
  event: Event,
  onFailure: (error: unknown) => void,
): void {
  try {
    const result = listener(event);
    if (result) Promise.resolve(result).catch(onFailure);
  } catch (error) {
    onFailure(error);
  }
}

/** The listeners to one kind of event. None can fail or delay the sender, or another listener. */
export class Listeners<Event> {
  readonly #listeners: Listener<Event>[] = [];

  add(listener: Listener<Event>): void {
    this.#listeners.push(listener);
  }

  /** Calls each in turn and waits for none. A throw or a rejection is logged under `matchID`. */
  emit(event: Event, matchID: string): void {
    const onFailure = (error: unknown) => logError('listener', matchID, error);
    for (const listener of this.#listeners) callSafely(listener, event, onFailure);
  }
}
