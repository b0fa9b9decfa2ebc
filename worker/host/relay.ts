// How the lists reach their readers. The directory is one object, so visitors ask a relay in their own
// Cloudflare location, and what a relay asks of the directory does not grow with their number.
//
// The Cache API is promised only on a custom domain. Workers Cache works anywhere, but once it is on,
// requests for static files are billed too.

/** It is public, and the same for everybody. */
export interface ListCopy {
  /** The body of the reply. */
  json: string;
  /** When the directory was asked. */
  at: number;
}

const COPY_MS = 2000;

/** The least time between two reads of an exact list, and so the longest that its reader waits. */
const READ_GAP_MS = 500;

/**
 * What the directory has done, if it runs in this isolate. Local workerd runs the Worker and all its
 * objects in one, so there a copy is never behind, and nobody waits.
 */
export const directoryHere = { reads: 0, writes: 0 };

type FetchCopy = () => Promise<ListCopy>;

interface Kept {
  copy: ListCopy | Promise<ListCopy>;
  at: number;
  writes: number;
}

function isRecent({ at, writes }: Kept): boolean {
  // The time may be another machine's, and so ahead.
  return writes === directoryHere.writes && Math.abs(Date.now() - at) < COPY_MS;
}

/** A list that may be `COPY_MS` old: the open tables, which every home page asks for. */
export class RecentList {
  #kept: Kept | undefined;

  /** For a Worker, whose requests cannot share a fetch: it ends unanswered if its visitor leaves. */
  async read(fetchCopy: FetchCopy): Promise<ListCopy> {
    if (this.#kept && isRecent(this.#kept)) return this.#kept.copy;
    const { writes } = directoryHere;
    const copy = await fetchCopy();
    this.#kept = { copy, at: copy.at, writes };
    return copy;
  }

  /** For an object. Its callers share even a fetch that is under way, or that has failed. */
  async readShared(fetchCopy: FetchCopy): Promise<ListCopy> {
    if (!this.#kept || !isRecent(this.#kept))
      this.#kept = { copy: fetchCopy(), at: Date.now(), writes: directoryHere.writes };
    return this.#kept.copy;
  }
}

/**
 * A list that has every change from before it was asked for. A stock lobby lists the matches straight
 * after its own create or join, and nothing in that request tells it from a poll. So each reader waits
 * for the next read of the directory, and all who wait share it. Only for an object.
 */
export class ExactList {
  #next: Promise<ListCopy> | undefined;
  #lastReadAt = -Infinity;
  /** The last read, but only while the directory answers from this isolate, where a write shows. */
  #kept: Kept | undefined;

  async read(fetchCopy: FetchCopy): Promise<ListCopy> {
    if (this.#kept) return isRecent(this.#kept) ? this.#kept.copy : this.#readNow(fetchCopy);
    const waitMs = READ_GAP_MS - Math.abs(Date.now() - this.#lastReadAt);
    if (waitMs > 0) this.#next ??= scheduler.wait(waitMs).then(() => this.#readNow(fetchCopy));
    return this.#next ?? this.#readNow(fetchCopy);
  }

  #readNow(fetchCopy: FetchCopy): Promise<ListCopy> {
    const { reads, writes } = directoryHere;
    const read = { copy: fetchCopy(), at: Date.now(), writes };
    this.#next = undefined;
    this.#lastReadAt = read.at;
    this.#kept &&= read;
    return read.copy.finally(() => (this.#kept = directoryHere.reads > reads ? read : undefined));
  }
}
