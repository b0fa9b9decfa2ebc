// The outbox's one row. It is kept apart from the match's rows, which may be unreadable or gone.

import { logError } from '../../log';

export interface StoredDebt {
  /** The destination's name. */
  to: string;
  key: string;
  message?: unknown;
  since: number;
}

interface OutboxRow {
  matchID?: string;
  debts: StoredDebt[];
}

const KEY = 'outbox-v1';

/** Debts may still be stored in these rows, each of which comes with how to read it. */
const OLD_ROWS: Record<string, (row: never) => StoredDebt[]> = {
  'owed-game-over-v1': ({ event, since }: { event: unknown; since: number }) => [
    { to: 'onGameOver', key: '', message: event, since },
  ],
  'owed-reports-v1': ({ deviceIDs }: { deviceIDs: string[] }) =>
    deviceIDs.map((key) => ({ to: 'devices', key, since: Date.now() })),
  'failing-since-v1': (since: number) => [{ to: 'alarm', key: '', since }],
};

export class OutboxStore {
  readonly #kv: SyncKvStorage;
  #row: OutboxRow | undefined;
  /** The old rows that were read. The next write deletes them. */
  #oldKeys: string[] = [];

  constructor(kv: SyncKvStorage) {
    this.#kv = kv;
  }

  /** The match that the debts are of, which may have been deleted. */
  get matchID(): string | undefined {
    return this.#read().matchID;
  }

  get debts(): StoredDebt[] {
    return this.#read().debts;
  }

  /** If the write fails, the change still holds in memory, and goes with the next write. */
  replace(old: StoredDebt | undefined, debt: StoredDebt | undefined, matchID: string): void {
    const debts = this.debts.filter((other) => other !== old).concat(debt ?? []);
    this.#row = { matchID, debts };
    try {
      if (debts.length > 0) this.#kv.put(KEY, this.#row);
      else this.#kv.delete(KEY);
      for (const key of this.#oldKeys.splice(0)) this.#kv.delete(key);
    } catch (error) {
      logError('note', matchID, error);
    }
  }

  /** Call it once all of the object's storage has been deleted. */
  reset(): void {
    this.#row = undefined;
  }

  #read(): OutboxRow {
    if (this.#row) return this.#row;
    const rows = new Map(this.#kv.list());
    this.#oldKeys = Object.keys(OLD_ROWS).filter((key) => rows.has(key));
    const oldDebts = this.#oldKeys.flatMap((key) => OLD_ROWS[key](rows.get(key) as never));
    const { matchID, debts = [] } = (rows.get(KEY) ?? {}) as Partial<OutboxRow>;
    return (this.#row = { matchID, debts: [...debts, ...oldDebts] });
  }
}
