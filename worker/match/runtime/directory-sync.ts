// Keeps a listed match's entry in the directory up to date. It listens to the room, so a directory
// that is down never fails a change to the match: the report is tried again from the alarm.

import { directoryStub, type Listing } from '../../directory';
import { logError } from '../../log';
import { withTimeout } from '../../rpc';
import type { MatchState, Presence } from '../core/model';
import { lobbyMatchOf, openTableOf } from '../core/table';
import { endsMatch, type CommitEvent } from './events';
import { TaskQueue } from './queue';
import type { Room } from './room';

/** A move is not reported unless it ends the match: the one directory could not take them all. */
function changesListing(event: CommitEvent): boolean {
  return event.before?.header !== event.after.header || endsMatch(event);
}

function listingOf(match: MatchState, presence: Presence): Listing {
  return { match: lobbyMatchOf(match, presence), open: openTableOf(match, presence) };
}

export class DirectorySync {
  readonly #room: Room;
  readonly #queue = new TaskQueue();
  /** The report that is queued and has not started. Further changes join it. */
  #queued: Promise<boolean> | undefined;
  #latest = Promise.resolve(true);
  /** The listing that the directory is known to hold, as JSON. */
  #reported: string | undefined;

  constructor(room: Room) {
    this.#room = room;
    room.onCommit((event) => {
      if (changesListing(event)) this.report();
    });
    room.onPresence(() => this.report());
  }

  /** Queues a report. It reads the match only when it starts, so a burst of changes is one call. */
  report({ evenIfSame = false } = {}): void {
    if (this.#room.stored?.header.unlisted !== false) return;
    if (evenIfSame) this.#reported = undefined;
    this.#latest = this.#queued ??= this.#queue.run(() => {
      this.#queued = undefined;
      return this.#send();
    });
  }

  /** Waits for the latest report, and tells whether the directory took it. */
  flush(): Promise<boolean> {
    return this.#latest;
  }

  async #send(): Promise<boolean> {
    const room = this.#room;
    const match = room.live;
    const listing = match && listingOf(match, room.presence());
    const json = JSON.stringify(listing ?? null);
    try {
      if (json !== this.#reported) {
        this.#reported = undefined;
        const directory = directoryStub(room.settings.env);
        await withTimeout(
          listing ? directory.put(listing) : directory.remove(room.matchID),
          'The directory',
        );
        this.#reported = json;
      }
      room.setRelistAt(undefined);
      return true;
    } catch (error) {
      logError('list', room.matchID, error);
      room.setRelistAt(room.scheduleRetry());
      return false;
    }
  }
}
