// Recent copies of the open tables, which every home page asks for. The directory is one object, so
// a visitor is answered from their isolate's copy, or else from that of their Cloudflare location's
// relay. However many visitors there are, a location asks the directory once in `COPY_MS` at most.
//
// The Cache API is promised only on a custom domain. Workers Cache works anywhere, but once it is on,
// requests for static files are billed too.

/** It is public, and the same for everybody. */
export interface TablesCopy {
  /** The body of the reply. */
  json: string;
  /** When the directory was asked. */
  at: number;
}

const COPY_MS = 2000;

let changes = 0;

/**
 * Outdates the copies in this isolate. Local workerd runs the Worker and all its objects in one, so
 * there a copy is never behind.
 */
export function noteTablesChanged(): void {
  changes++;
}

type FetchCopy = () => Promise<TablesCopy>;

export class RecentTables {
  #kept: { copy: TablesCopy | Promise<TablesCopy>; at: number; changes: number } | undefined;

  /** For a Worker, whose requests cannot share a fetch: it ends unanswered if its visitor leaves. */
  async read(fetchCopy: FetchCopy): Promise<TablesCopy> {
    if (this.#isRecent()) return this.#kept!.copy;
    const changesBefore = changes;
    const copy = await fetchCopy();
    this.#kept = { copy, at: copy.at, changes: changesBefore };
    return copy;
  }

  /** For an object. Its callers share even a fetch that is under way, or that has failed. */
  async readShared(fetchCopy: FetchCopy): Promise<TablesCopy> {
    if (!this.#isRecent()) this.#kept = { copy: fetchCopy(), at: Date.now(), changes };
    return this.#kept!.copy;
  }

  #isRecent(): boolean {
    // The time may be another machine's, and so ahead.
    return this.#kept?.changes === changes && Math.abs(Date.now() - this.#kept.at) < COPY_MS;
  }
}
