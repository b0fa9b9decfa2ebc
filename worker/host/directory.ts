// The directory: one Durable Object that knows the listed matches, as each last reported itself. It
// serves the lobby's lists. No match depends on it to play. Other objects of its class store nothing,
// and only relay its lists: see relay.ts.

import type { LobbyAPI } from 'boardgame.io';
import { DurableObject } from 'cloudflare:workers';
import type { OpenTable } from '../../protocol/table';
import { ListingCache, takeWithin, type Entry } from './listing-cache';
import { directoryHere, ExactList, RecentList, type ListCopy } from './relay';
import { stubOf, type Stub } from './rpc';
import type { HostEnv, Settings } from './settings';

/** A match reports one move in each period of this length, however many are made. */
const MOVE_REPORT_PERIOD_MS = 2 * 60_000;

/** Periods follow one another from `start`. */
export function endOfPeriod(time: number, start = 0): number {
  return start + (Math.floor((time - start) / MOVE_REPORT_PERIOD_MS) + 1) * MOVE_REPORT_PERIOD_MS;
}

/** Half of what an object may store on the free plan: about a million listings. */
const FULL_BYTES = 500_000_000;
/** A listing that has changed within this time is never dropped to make room. */
const KEPT_MS = 3_600_000;

/** What a match reports of itself. */
export interface Listing {
  match: LobbyAPI.Match;
  /** Until when it may move without reporting again. Absent if `match.updatedAt` will stay exact. */
  movesUntil?: number;
  /** Present while the match is an open table. */
  open?: OpenTable;
  /** Comes with `open`. */
  opening?: {
    /** When the table expires. */
    until: number;
    /** A hash of its maker's address. */
    owner: string;
    /** How many open tables one address may have. */
    share: number;
  };
}

export interface ListQuery {
  gameName: string;
  isGameover?: boolean;
  updatedAfter?: number;
  updatedBefore?: number;
  limit: number;
  maxBytes: number;
}

/**
 * The table's name carries its format version. Every query below reads one range of an index.
 * `updated_at` is the latest time at which the match can have changed. For one in play it is rounded
 * up to a whole period, so that all of those are found under few values.
 */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS listings_v1 (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    over INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    match TEXT NOT NULL,
    open_until INTEGER,
    open TEXT
  ) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS by_game ON listings_v1 (game, over, updated_at);
  CREATE INDEX IF NOT EXISTS by_lease ON listings_v1 (open_until) WHERE open_until IS NOT NULL;
  CREATE INDEX IF NOT EXISTS by_owner ON listings_v1 (open ->> 'owner') WHERE open_until IS NOT NULL`;

/** Only a host with a `uuid` has this table. */
const IDS_SCHEMA = `
  CREATE TABLE IF NOT EXISTS ids_v1 (request TEXT PRIMARY KEY, id TEXT, at INTEGER) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS by_age ON ids_v1 (at)`;

const DELETE = 'DELETE FROM listings_v1 WHERE id = ?';

/** As SQLite's `LIMIT` takes it. */
const NO_LIMIT = -1;

type Row = {
  id: string;
  game: string;
  over: number;
  updated_at: number;
  match: string;
  open_until: number | null;
  open: string | null;
};

/** The `open` column. Its `owner` never leaves the directory. */
type StoredOpenTable = OpenTable & { owner?: string };

export function directoryStub(env: HostEnv): Stub<DirectoryObject> {
  return stubOf<DirectoryObject>(env.DIRECTORY, 'directory');
}

/** An object is made near its first caller. */
export function relayNear(request: Request, env: HostEnv): Stub<DirectoryObject> {
  return stubOf<DirectoryObject>(env.DIRECTORY, `relay ${String(request.cf?.colo)}`);
}

async function fetchMatches(env: HostEnv, query: ListQuery): Promise<ListCopy> {
  const at = Date.now();
  return { json: JSON.stringify({ matches: await directoryStub(env).list(query) }), at };
}

async function fetchTables(env: HostEnv, limit: number, maxBytes: number): Promise<ListCopy> {
  const at = Date.now();
  const tables = await directoryStub(env).openTables(limit, maxBytes);
  return { json: JSON.stringify({ tables }), at };
}

/** A recent copy of the open tables, unless the request has `Cache-Control: no-cache`. */
export function readOpenTables(request: Request, settings: Settings): Promise<ListCopy> {
  const { env, recentTables } = settings;
  const { listedMatches, listingBytes } = settings.limits;
  if (request.headers.get('Cache-Control')?.includes('no-cache')) {
    return fetchTables(env, listedMatches, listingBytes);
  }
  return recentTables.read(() => relayNear(request, env).relayTables(listedMatches, listingBytes));
}

/** Its methods are called across a deploy, so they never change: see rpc.ts. */
export class DirectoryObject extends DurableObject<HostEnv> {
  readonly #sql = this.ctx.storage.sql;
  readonly #cache = new ListingCache<Row>();
  /** SQLite's count of changed rows, as of the last time that the cache was known to be right. */
  #changes = 0;
  readonly #relayedTables = new RecentList();
  /** By query. There are three for each game. */
  readonly #relayedMatches = new Map<string, ExactList>();

  constructor(ctx: DurableObjectState, env: HostEnv) {
    super(ctx, env);
    if (!ctx.id.name?.startsWith('relay')) this.#sql.exec(SCHEMA);
  }

  /**
   * Writes only what differs, since each index that a write touches is billed as a row. `overShare`
   * says that the match is not among the open tables, because its maker's address has too many.
   */
  put({ match, movesUntil, open, opening }: Listing): { overShare: boolean } {
    const id = match.matchID;
    const overShare = opening !== undefined && this.#openCount(opening.owner, id) >= opening.share;
    const stored = overShare ? undefined : open && { ...open, owner: opening?.owner };
    const row: Row = {
      id,
      game: match.gameName,
      over: Number(match.gameover !== undefined),
      updated_at: movesUntil ? endOfPeriod(movesUntil - 1) : match.updatedAt,
      match: JSON.stringify(match),
      open_until: stored ? opening!.until : null,
      open: stored ? JSON.stringify(stored) : null,
    };
    const [before] = this.#sql.exec<Row>('SELECT * FROM listings_v1 WHERE id = ?', id).toArray();
    const changed = Object.entries(row).filter(
      ([name, value]) => before?.[name as keyof Row] !== value,
    );
    const values = changed.map(([, value]) => value);
    if (!before) {
      this.#makeRoom(row.game);
      this.#write(id, row, 'INSERT INTO listings_v1 VALUES (?, ?, ?, ?, ?, ?, ?)', values);
    } else if (changed.length > 0) {
      const columns = changed.map(([name]) => `${name} = ?`).join();
      this.#write(id, row, `UPDATE listings_v1 SET ${columns} WHERE id = ?`, [...values, id]);
    }
    return { overShare };
  }

  /** The id that was first proposed for `request`, so that a repeat within a day finds its match. */
  firstID(request: string, proposed: string): string {
    const sql = this.#sql;
    sql.exec(IDS_SCHEMA);
    sql.exec('DELETE FROM ids_v1 WHERE at < unixepoch() - 86400');
    sql.exec('INSERT OR IGNORE INTO ids_v1 VALUES (?, ?, unixepoch())', request, proposed);
    return sql.exec<{ id: string }>('SELECT id FROM ids_v1 WHERE request = ?', request).one().id;
  }

  remove(matchID: string): void {
    this.#write(matchID, undefined, DELETE, [matchID]);
  }

  /**
   * The most recently changed matches that may fit the query, oldest first. One that is being played
   * may have moved since its `updatedAt`, and is given if that could make it fit, even past `limit`.
   */
  list(query: ListQuery): LobbyAPI.Match[] {
    const { gameName, isGameover, updatedAfter = 0, limit, maxBytes } = query;
    const { updatedBefore = Number.MAX_SAFE_INTEGER } = query;
    directoryHere.reads++;
    this.#checkCache();
    const newest = (over: boolean, since: number, before: number, most = limit) => {
      const after = Math.max(since, updatedAfter);
      const values = [gameName, Number(over), after, before, most];
      const statement = `SELECT id, updated_at AS time, match AS json FROM listings_v1
                         WHERE game = ? AND over = ? AND updated_at > ? AND updated_at < ?
                         ORDER BY updated_at DESC, id DESC LIMIT ?`;
      return this.#cache.read({
        key: JSON.stringify([...values, maxBytes]),
        limit: most,
        maxBytes,
        select: () => this.#sql.exec<Entry>(statement, ...values),
        entryOf({ id, game, updated_at: time, ...row }) {
          const fits =
            game === gameName && row.over === Number(over) && time > after && time < before;
          return fits ? { id, time, json: row.match } : undefined;
        },
      });
    };
    /** Those in play whose last known move is before `time`, but that may have moved since. */
    const movedJustBefore = (time: number, most: number) => {
      const periodEnd = endOfPeriod(time - 1);
      return (isGameover ? [] : [periodEnd + MOVE_REPORT_PERIOD_MS, periodEnd])
        .flatMap((filedAt) => newest(false, filedAt - 1, filedAt + 1, most))
        .filter(({ json }) => JSON.parse(json).updatedAt < time);
    };

    const latest = (isGameover === undefined ? [false, true] : [isGameover])
      .flatMap((over) => newest(over, 0, updatedBefore))
      .concat(query.updatedBefore ? movedJustBefore(updatedBefore, limit) : [])
      .sort((a, b) => b.time - a.time)
      .slice(0, limit);
    // Any of these may have moved since `updatedAfter`, so all are given, even past the limit.
    const doubtful = updatedAfter
      ? movedJustBefore(Math.min(updatedAfter + 1, updatedBefore), NO_LIMIT)
      : [];
    const rows = new Map([...latest, ...doubtful].map((row) => [row.id, row]));
    return takeWithin(rows.values(), NO_LIMIT, maxBytes)
      .map((row): LobbyAPI.Match => JSON.parse(row.json))
      .sort((a, b) => a.createdAt - b.createdAt);
  }

  openTables(limit: number, maxBytes: number): OpenTable[] {
    this.#checkCache();
    const now = Date.now();
    const statement = `SELECT id, open_until AS time, open AS json FROM listings_v1
                       WHERE open_until > ? ORDER BY open_until DESC, id DESC LIMIT ?`;
    const entries = this.#cache.read({
      key: `open ${limit} ${maxBytes}`,
      limit,
      maxBytes,
      select: () => this.#sql.exec<Entry>(statement, now, limit),
      entryOf: ({ id, open_until: time, open: json }) =>
        time && json ? { id, time, json } : undefined,
    });
    return entries
      .filter(({ time }) => time > now)
      .map(({ json }) => {
        const { owner: _owner, ...table }: StoredOpenTable = JSON.parse(json);
        return table;
      });
  }

  /** This and `relayMatches` are all that a relay does. */
  relayTables(limit: number, maxBytes: number): Promise<ListCopy> {
    return this.#relayedTables.readShared(() => fetchTables(this.env, limit, maxBytes));
  }

  /** Not for a query by time, which no other reader would share. */
  relayMatches(query: ListQuery): Promise<ListCopy> {
    const key = JSON.stringify(query);
    const list = this.#relayedMatches.get(key) ?? new ExactList();
    this.#relayedMatches.set(key, list);
    return list.read(() => fetchMatches(this.env, query));
  }

  /** Once the directory is full, a new listing replaces its game's oldest. That match goes on. */
  #makeRoom(game: string): void {
    if (this.#sql.databaseSize < FULL_BYTES) return;
    const query = `SELECT id, updated_at FROM listings_v1
                   WHERE game = ? AND over = ? AND updated_at < ? AND open IS NULL
                   ORDER BY updated_at LIMIT 1`;
    const [oldest] = [0, 1]
      .flatMap((over) => this.#sql.exec<Row>(query, game, over, Date.now() - KEPT_MS).toArray())
      .sort((a, b) => a.updated_at - b.updated_at);
    if (oldest) this.#write(oldest.id, undefined, DELETE, [oldest.id]);
  }

  /** Runs a statement that leaves `row` under `id`, or no row. */
  #write(id: string, row: Row | undefined, statement: string, values: unknown[]): void {
    this.#checkCache();
    this.#sql.exec(statement, ...values);
    this.#cache.update(id, row);
    directoryHere.writes++;
    this.#changes = this.#countChanges();
  }

  /** Empties the cache if anything else has written to the table, such as its owner's own SQL. */
  #checkCache(): void {
    const changes = this.#countChanges();
    if (changes !== this.#changes) this.#cache.clear();
    this.#changes = changes;
  }

  /** It reads no row. */
  #countChanges(): number {
    return this.#sql.exec<{ count: number }>('SELECT total_changes() AS count').one().count;
  }

  #openCount(owner: string, exceptID: string): number {
    const query = `SELECT count(*) AS count FROM listings_v1 INDEXED BY by_owner
                   WHERE open ->> 'owner' = ? AND open_until > ? AND id != ?`;
    return this.#sql.exec<{ count: number }>(query, owner, Date.now(), exceptID).one().count;
  }
}
