// The directory: one Durable Object that knows the listed matches, as each last reported itself. It
// serves the lobby's lists. No match depends on it to play.

import type { LobbyAPI } from 'boardgame.io';
import { DurableObject } from 'cloudflare:workers';
import type { OpenTable } from '../protocol/table';
import type { Stub } from './rpc';
import type { HostEnv } from './settings';

/**
 * How long an open table stays listed unless renewed. A match that crashes cannot remove its own.
 */
export const OPEN_TABLE_LEASE_MS = 5 * 60_000;

/** What a match reports of itself. */
export interface Listing {
  match: LobbyAPI.Match;
  /** Present while the match is an open table. */
  open?: OpenTable;
}

export interface ListQuery {
  gameName: string;
  isGameover?: boolean;
  updatedAfter?: number;
  updatedBefore?: number;
  limit: number;
}

/** The table's name carries its format version. Every query below reads one range of an index. */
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
  CREATE INDEX IF NOT EXISTS by_lease ON listings_v1 (open_until) WHERE open_until IS NOT NULL`;

export function directoryStub(env: HostEnv): Stub<DirectoryObject> {
  return env.DIRECTORY.getByName('directory') as unknown as Stub<DirectoryObject>;
}

/** Its methods are called across a deploy, so they never change: see rpc.ts. */
export class DirectoryObject extends DurableObject<HostEnv> {
  readonly #sql = this.ctx.storage.sql;

  constructor(ctx: DurableObjectState, env: HostEnv) {
    super(ctx, env);
    this.#sql.exec(SCHEMA);
  }

  put({ match, open }: Listing): void {
    this.#sql.exec(
      'INSERT OR REPLACE INTO listings_v1 VALUES (?, ?, ?, ?, ?, ?, ?)',
      match.matchID,
      match.gameName,
      Number(match.gameover !== undefined),
      match.updatedAt,
      JSON.stringify(match),
      open ? Date.now() + OPEN_TABLE_LEASE_MS : null,
      open ? JSON.stringify(open) : null,
    );
  }

  remove(matchID: string): void {
    this.#sql.exec('DELETE FROM listings_v1 WHERE id = ?', matchID);
  }

  /**
   * The most recently reported matches that may fit the query, oldest first. Moves are not
   * reported, so `updatedAfter` cannot rule out an unfinished match: the caller has to ask it.
   */
  list(query: ListQuery): LobbyAPI.Match[] {
    const { gameName, isGameover, updatedAfter = 0, updatedBefore, limit } = query;
    const newest = (over: boolean) =>
      this.#sql
        .exec<{ match: string }>(
          `SELECT match FROM listings_v1
           WHERE game = ? AND over = ? AND updated_at > ? AND updated_at < ?
           ORDER BY updated_at DESC LIMIT ?`,
          gameName,
          Number(over),
          over ? updatedAfter : 0,
          updatedBefore ?? Number.MAX_SAFE_INTEGER,
          limit,
        )
        .toArray();
    return (isGameover === undefined ? [false, true] : [isGameover])
      .flatMap(newest)
      .map((row): LobbyAPI.Match => JSON.parse(row.match))
      .sort((a, b) => b.updatedAt - a.updatedAt)
      .slice(0, limit)
      .sort((a, b) => a.createdAt - b.createdAt);
  }

  openTables(limit: number): OpenTable[] {
    return this.#sql
      .exec<{ open: string }>(
        'SELECT open FROM listings_v1 WHERE open_until > ? ORDER BY open_until DESC LIMIT ?',
        Date.now(),
        limit,
      )
      .toArray()
      .map((row) => JSON.parse(row.open));
  }
}
