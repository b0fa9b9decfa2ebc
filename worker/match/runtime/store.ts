// A match's rows in its object's SQLite database. docs/storage.md describes them.

import type { LogEntry } from 'boardgame.io';
import type { ChatLine } from '../../../protocol/frames';
import type { MatchChange, MatchHeader, StoredChat, StoredStep } from '../core/model';

export type Migration = (sql: SqlStorage) => void;

/** `MIGRATIONS[n]` turns format `n + 1` into format `n + 2`. A released one never changes. */
const MIGRATIONS: Migration[] = [];

/** A step's row has the id of its state, from 0 up. These are the ids of the two other rows. */
const HEADER_ID = -1;
const CHAT_ID = -2;

/** One table and no index: any more would add to the rows written, which are billed. */
const SCHEMA = 'CREATE TABLE match (id INTEGER PRIMARY KEY, log TEXT, body TEXT NOT NULL)';

type Row = { log: string; body: string };

function parseStep({ log, body }: Row): StoredStep {
  return { ...JSON.parse(body), log: JSON.parse(log) };
}

/**
 * Writes nothing until `create`, not even a table, so asking for an unknown match stores nothing.
 */
export class Store {
  readonly #storage: DurableObjectStorage;
  readonly #migrations: Migration[];

  constructor(storage: DurableObjectStorage, migrations = MIGRATIONS) {
    this.#storage = storage;
    this.#migrations = migrations;
  }

  get #format(): number {
    return this.#migrations.length + 1;
  }

  /** The header and the latest step, if there is a match. Migrates an older format first. */
  open(): Required<MatchChange> | undefined {
    const { sql } = this.#storage;
    if (!this.#exists()) return undefined;
    let stored = this.#readHeader();
    const { format } = stored;
    if (format > this.#format) {
      throw new Error(`The match is stored in format ${format}; this host reads ${this.#format}`);
    }
    if (format < this.#format) {
      this.#storage.transactionSync(() => {
        for (const migrate of this.#migrations.slice(format - 1)) migrate(sql);
        stored = this.#readHeader();
        this.#writeHeader(stored.header);
      });
    }
    const latest = sql.exec<Row>('SELECT log, body FROM match ORDER BY id DESC LIMIT 1').one();
    return { header: stored.header, step: parseStep(latest) };
  }

  /** What a host of any version can read of a match. Every format keeps these in its header row. */
  identity(): Pick<MatchHeader, 'matchID' | 'unlisted'> | undefined {
    if (!this.#exists()) return undefined;
    const { matchID, unlisted } = this.#readHeader().header;
    return { matchID, unlisted };
  }

  create(match: Required<MatchChange>): void {
    this.#storage.transactionSync(() => {
      this.#storage.sql.exec(SCHEMA);
      this.#writeHeader(match.header);
      this.#writeStep(match.step);
    });
  }

  /** Stores all of the change or none of it. `latestID` is the latest state's id before it. */
  save({ header, step }: MatchChange, latestID: number): void {
    // A move is one statement, which needs no transaction around it.
    if (!header && step && step.state._stateID > latestID) return this.#writeStep(step);
    this.#storage.transactionSync(() => {
      if (header) this.#writeHeader(header);
      if (!step) return;
      this.#storage.sql.exec('DELETE FROM match WHERE id > ?', step.state._stateID);
      this.#writeStep(step);
    });
  }

  step(stateID: number): StoredStep {
    return parseStep(this.#row(stateID)!);
  }

  *stepsNewestFirst(): Generator<StoredStep> {
    const query = 'SELECT log, body FROM match WHERE id >= 0 ORDER BY id DESC';
    for (const row of this.#storage.sql.exec<Row>(query)) yield parseStep(row);
  }

  /** The whole log. It has a column of its own, so that no state has to be parsed for it. */
  log(): LogEntry[] {
    const rows = this.#storage.sql.exec<Row>('SELECT log FROM match WHERE id > 0 ORDER BY id');
    return rows.toArray().flatMap((row) => JSON.parse(row.log));
  }

  chat(): StoredChat {
    const stored: StoredChat | ChatLine[] = JSON.parse(this.#row(CHAT_ID)?.body ?? '[]');
    return Array.isArray(stored) ? { lines: stored, counts: {} } : stored;
  }

  saveChat(chat: StoredChat): void {
    this.#write(CHAT_ID, chat);
  }

  /** Resolves once all writes are on disk. */
  sync(): Promise<void> {
    return this.#storage.sync();
  }

  async deleteAll(): Promise<void> {
    await this.#storage.deleteAll();
    // Under older compatibility dates the alarm outlasts the data.
    await this.#storage.deleteAlarm();
  }

  #exists(): boolean {
    return !this.#storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'match'").next().done;
  }

  #row(id: number): Row | undefined {
    return this.#storage.sql.exec<Row>('SELECT log, body FROM match WHERE id = ?', id).toArray()[0];
  }

  #readHeader(): { format: number; header: MatchHeader } {
    return JSON.parse(this.#row(HEADER_ID)!.body);
  }

  #writeHeader(header: MatchHeader): void {
    this.#write(HEADER_ID, { format: this.#format, header });
  }

  #writeStep({ log, ...body }: StoredStep): void {
    this.#write(body.state._stateID, body, JSON.stringify(log));
  }

  #write(id: number, body: unknown, log: string | null = null): void {
    const statement = 'INSERT OR REPLACE INTO match VALUES (?, ?, ?)';
    this.#storage.sql.exec(statement, id, log, JSON.stringify(body));
  }
}
