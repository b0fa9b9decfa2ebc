/** Local games in IndexedDB. Every call rejects if the database is blocked or full. */
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { DATABASE_NAME, parseOrDrop } from './entries';
import {
  storedGameSchema,
  summarySchema,
  type SavedSummary,
  type StoredGame,
} from './game-summary';

/** Both stores are keyed by a game's id. What they hold is checked as it is read. */
interface Stores extends DBSchema {
  games: { key: string; value: unknown };
  summaries: { key: string; value: unknown };
}

type Database = IDBPDatabase<Stores>;

const STORES = ['games', 'summaries'] as const;

let connection: Promise<Database> | undefined;

function connect(): Promise<Database> {
  return openDB<Stores>(DATABASE_NAME, 1, {
    upgrade: (database) => STORES.forEach((store) => database.createObjectStore(store)),
    // A later release, or a person who clears the site's data, must not wait for this tab.
    blocking: (_current, _next, { target }) => (target as IDBDatabase).close(),
  });
}

/** A browser may close a connection at any time, so a call that fails is repeated on a new one. */
async function withDatabase<Value>(call: (database: Database) => Promise<Value>): Promise<Value> {
  try {
    return await call(await (connection ??= connect()));
  } catch {
    return call(await (connection = connect()));
  }
}

export async function getSummaries(): Promise<SavedSummary[]> {
  const stored = await withDatabase((database) => database.getAll('summaries'));
  return stored.flatMap((summary) => parseOrDrop(summarySchema, summary) ?? []);
}

export async function getGame(id: string): Promise<StoredGame | undefined> {
  return parseOrDrop(storedGameSchema, await withDatabase((database) => database.get('games', id)));
}

/**
 * Stores a game, unless `accepts` refuses the summary that is stored under its id. No other tab can
 * come between the two. Returns whether it was stored.
 */
export function putGame(
  summary: SavedSummary,
  game: StoredGame,
  accepts?: (stored: SavedSummary | undefined) => boolean,
): Promise<boolean> {
  return withDatabase(async (database) => {
    const transaction = database.transaction(STORES, 'readwrite');
    const [games, summaries] = STORES.map((store) => transaction.objectStore(store));
    async function write(): Promise<boolean> {
      if (accepts && !accepts(parseOrDrop(summarySchema, await summaries.get(summary.id))))
        return false;
      const writes = [games.put(game, summary.id), summaries.put(summary, summary.id)];
      // Committing at once lets the write finish even if the page is closed next.
      transaction.commit();
      await Promise.all(writes);
      return true;
    }
    const [written] = await Promise.all([write(), transaction.done]);
    return written;
  });
}

export async function removeGame(id: string): Promise<void> {
  await withDatabase((database) => {
    const transaction = database.transaction(STORES, 'readwrite');
    const removals = STORES.map((store) => transaction.objectStore(store).delete(id));
    return Promise.all([...removals, transaction.done]);
  });
}
