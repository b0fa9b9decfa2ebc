// A match's rows in its object's SQLite database. docs/storage.md describes them.

import type { LogEntry } from 'boardgame.io';
import type { ChatLine } from '../../../protocol/frames';
import { byteLength } from '../../../protocol/json';
import { LastingFault } from '../../refused';
import type {
  MatchChange,
  MatchHeader,
  MatchSize,
  StepReader,
  StoredChat,
  StoredStep,
} from '../core/model';
import {
  extendRun,
  isClosed,
  parseLogs,
  parseRun,
  parseSteps,
  startRun,
  toRow,
  type Run,
  type RunRow,
} from './step-run';

export type Migration = (sql: SqlStorage) => void;

/** `MIGRATIONS[n]` turns format `n + 1` into format `n + 2`. A released one never changes. */
export const MIGRATIONS: Migration[] = [
  // A row of format 1 is a run of one step, so it stays as it is. Packing such rows together would
  // cost as many billed rows as deleting them does when the match expires.
  (sql) => {
    sql.exec(`
      ALTER TABLE match ADD COLUMN logBytes INTEGER;
      ALTER TABLE match ADD COLUMN matchBytes INTEGER;
      UPDATE match SET (logBytes, matchBytes) = (
        SELECT sum(octet_length(log)), sum(octet_length(log) + octet_length(body))
        FROM match WHERE id >= 0
      ) WHERE id = (SELECT max(id) FROM match)`);
  },
];

/** A run's row has the id of its first state, from 0 up. These are the ids of the two other rows. */
const HEADER_ID = -1;
const CHAT_ID = -2;

/** One table and no index: any more would add to the rows written, which are billed. */
const SCHEMA = `CREATE TABLE match (
  id INTEGER PRIMARY KEY, log TEXT, body TEXT NOT NULL, logBytes INTEGER, matchBytes INTEGER
)`;

/** What the last row holds. */
interface Tail {
  run: Run;
  size: MatchSize;
}

function withStep({ run: before, size }: Tail, step: StoredStep): Tail {
  const starts = isClosed(before);
  const run = starts ? startRun(step) : extendRun(before, step);
  const logBytes = size.logBytes + byteLength(JSON.stringify(step.log));
  const matchBytes = size.matchBytes + run.bytes - (starts ? 0 : before.bytes);
  return { run, size: { logBytes, matchBytes } };
}

/**
 * Writes nothing until `create`, not even a table, so asking for an unknown match stores nothing.
 */
export class Store {
  readonly #storage: DurableObjectStorage;
  readonly #migrations: Migration[];
  /** Set by `open` or `create`, and changed only once a write has succeeded. */
  #tail!: Tail;
  /** The steps of the row that `step` last read. Most readers want its neighbours next. */
  #recent: StoredStep[] = [];
  /** How often steps were deleted, by which a slow reader notices that its steps may be gone. */
  #deletions = 0;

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
      throw new LastingFault(
        `The match is stored in format ${format}; this host reads ${this.#format}`,
      );
    }
    if (format < this.#format) {
      this.#storage.transactionSync(() => {
        for (const migrate of this.#migrations.slice(format - 1)) migrate(sql);
        stored = this.#readHeader();
        this.#writeHeader(stored.header);
      });
    }
    const query = 'SELECT * FROM match ORDER BY id DESC LIMIT 1';
    const { logBytes, matchBytes, ...row } = sql
      .exec<RunRow & Record<keyof MatchSize, number>>(query)
      .one();
    this.#tail = { run: parseRun(row), size: { logBytes, matchBytes } };
    return { header: stored.header, step: this.#tail.run.last };
  }

  /** What a host of any version can read of a match. Every format keeps these in its header row. */
  identity(): Pick<MatchHeader, 'matchID' | 'unlisted'> | undefined {
    if (!this.#exists()) return undefined;
    const { matchID, unlisted } = this.#readHeader().header;
    return { matchID, unlisted };
  }

  get size(): MatchSize {
    return this.#tail.size;
  }

  create({ header, step }: Required<MatchChange>): void {
    const run = startRun(step);
    const tail = { run, size: { logBytes: 0, matchBytes: run.bytes } };
    this.#storage.transactionSync(() => {
      this.#storage.sql.exec(SCHEMA);
      this.#writeHeader(header);
      this.#writeTail(tail);
    });
    this.#tail = tail;
  }

  /** Stores all of the change or none of it. `latestID` is the latest state's id before it. */
  save({ header, step }: MatchChange, latestID: number): void {
    if (!step) return header && this.#writeHeader(header);
    const stateID = step.state._stateID;
    const isNew = stateID > latestID;
    const tail = isNew ? withStep(this.#tail, step) : this.#tailEndingWith(step);
    // A move is one statement, which needs no transaction around it.
    if (isNew && !header) this.#writeTail(tail);
    else {
      this.#storage.transactionSync(() => {
        if (header) this.#writeHeader(header);
        this.#storage.sql.exec('DELETE FROM match WHERE id > ?', stateID);
        this.#writeTail(tail);
      });
    }
    this.#tail = tail;
    this.#recent = [];
    if (stateID < latestID) this.#deletions++;
  }

  step(stateID: number): StoredStep {
    const find = () => this.#recent.find(({ state }) => state._stateID === stateID);
    if (!find()) this.#recent = parseSteps(this.#rowHolding(stateID));
    return find()!;
  }

  /** Like `step`, for a slow reader: it throws once a takeback or the match's deletion has come. */
  stepReader(): StepReader {
    const { check } = this.#mark();
    return (stateID) => {
      check();
      return this.step(stateID);
    };
  }

  /**
   * The log as it is now, oldest first, with one row's entries at a time. It may be read slowly: it
   * leaves out later moves, and throws if a takeback or the match's deletion comes between.
   */
  logByRow(): Iterable<LogEntry[]> {
    const { sql } = this.#storage;
    const { lastID, check } = this.#mark();
    return (function* () {
      for (let id = 0; id <= lastID;) {
        check();
        const { log } = sql
          .exec<Pick<RunRow, 'log'>>('SELECT log FROM match WHERE id = ?', id)
          .one();
        const logs = parseLogs(log);
        yield logs.slice(0, lastID - id + 1).flat();
        id += logs.length;
      }
    })();
  }

  log(): LogEntry[] {
    return [...this.logByRow()].flat();
  }

  chat(): StoredChat {
    const stored: StoredChat | ChatLine[] = JSON.parse(this.#read(CHAT_ID) ?? '[]');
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
    this.#deletions++;
    this.#recent = [];
    await this.#storage.deleteAll();
    // Under older compatibility dates the alarm outlasts the data.
    await this.#storage.deleteAlarm();
  }

  #exists(): boolean {
    return !this.#storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'match'").next().done;
  }

  /** The latest state's id, and a check that throws once any step has since been deleted. */
  #mark(): { lastID: number; check: () => void } {
    const deletions = this.#deletions;
    const check = () => {
      if (this.#deletions !== deletions) throw new Error('Steps were deleted while they were read');
    };
    return { lastID: this.#tail.run.last.state._stateID, check };
  }

  #rowHolding(stateID: number): RunRow {
    const query = 'SELECT id, log, body FROM match WHERE id <= ? ORDER BY id DESC LIMIT 1';
    return this.#storage.sql.exec<RunRow>(query, stateID).one();
  }

  /** The last row once `step` has replaced the step with its id, and all after that are gone. */
  #tailEndingWith(step: StoredStep): Tail {
    const stateID = step.state._stateID;
    const row = this.#rowHolding(stateID);
    const run = row.id === stateID ? startRun(step) : extendRun(parseRun(row, stateID - 1), step);
    return { run, size: this.#tail.size };
  }

  #read(id: number): string | undefined {
    const query = 'SELECT body FROM match WHERE id = ?';
    return this.#storage.sql.exec<{ body: string }>(query, id).toArray()[0]?.body;
  }

  #readHeader(): { format: number; header: MatchHeader } {
    return JSON.parse(this.#read(HEADER_ID)!);
  }

  #writeHeader(header: MatchHeader): void {
    this.#write(HEADER_ID, { format: this.#format, header });
  }

  #writeTail({ run, size }: Tail): void {
    const { id, log, body } = toRow(run);
    const statement = 'INSERT OR REPLACE INTO match VALUES (?, ?, ?, ?, ?)';
    this.#storage.sql.exec(statement, id, log, body, size.logBytes, size.matchBytes);
  }

  #write(id: number, body: unknown): void {
    const statement = 'INSERT OR REPLACE INTO match (id, body) VALUES (?, ?)';
    this.#storage.sql.exec(statement, id, JSON.stringify(body));
  }
}
