import { logError } from '../../log';
import { directoryStub } from './stub';
import { Queue } from './queue';
import type { Room } from './room';
import { RETRY_MS } from './alarm';
import { listingOf } from '../core/table';

/** How long a lobby request waits for the directory before it is answered anyway. */
const PATIENCE_MS = 2000;

async function patiently(call: Promise<void>): Promise<void> {
  const answered = new AbortController();
  const timeout = scheduler.wait(PATIENCE_MS, { signal: answered.signal }).then(() => {
    throw new Error('The directory did not answer');
  });
  // A timer left pending would keep the object from hibernating.
  await Promise.race([call, timeout]).finally(() => answered.abort());
}

/** Keeps the directory's entry for a listed match true, and never fails the change behind it. */
export class Lister {
  readonly #room: Room;
  readonly #queue = new Queue();
  #next: Promise<boolean> | undefined;
  #latest = Promise.resolve(true);
  #reported: string | undefined;

  constructor(room: Room) {
    this.#room = room;
  }

  /** Reports the match as it is when its turn comes, so a burst of changes is one call. */
  report({ evenIfSame = false } = {}): void {
    if (this.#room.stored?.header.unlisted !== false) return;
    if (evenIfSame) this.#reported = undefined;
    this.#latest = this.#next ??= this.#queue.run(() => {
      this.#next = undefined;
      return this.#send();
    });
  }

  /** Whether the directory took the last report. */
  settled(): Promise<boolean> {
    return this.#latest;
  }

  async #send(): Promise<boolean> {
    const room = this.#room;
    const match = room.live;
    const listing = match && listingOf(match, room.guests.presence());
    const text = JSON.stringify(listing ?? null);
    try {
      if (text !== this.#reported) {
        this.#reported = undefined;
        const directory = directoryStub(room.settings.env);
        await patiently(listing ? directory.put(listing) : directory.remove(room.matchID));
        this.#reported = text;
      }
      if (room.stored?.header.relistAt !== undefined) room.note({ relistAt: undefined });
      return true;
    } catch (error) {
      logError('list', room.matchID, error);
      const relistAt = Date.now() + RETRY_MS;
      room.note({ relistAt });
      room.alarm.ringBy(relistAt);
      return false;
    }
  }
}
