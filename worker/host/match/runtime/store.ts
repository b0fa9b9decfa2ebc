// A match's rows in its object's SQLite database. docs/internals/storage.md describes them.

import type { LogEntry } from 'boardgame.io';
import type { ChatLine } from '../../../../protocol/frames';
import { byteLength } from '../../../../protocol/json';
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
  linesAfter,
  parseLogs,
  parseRun,
  parseSteps,
  startRun,
  textOf,
  toRow,
  type Column,
  type Lines,
  type Run,
  type RunRow,
} from './step-run';

/** What a host of any version can read of a match. Every format keeps these in its header row. */
export type MatchIdentity = Pick<MatchHeader, 'matchID' | 'unlisted' | 'seats'>;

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

/** A run's row has the id of its first state, from 0 up. These are the ids of the other rows. */
const HEADER_ID = -1;
const CHAT_ID = -2;
/**
 * The lines that continue the last run's row. Most moves rewrite this row, which fits one page, and
 * not the run's, which takes several. It is out of date unless it has the larger `matchBytes`.
 */
const RECENT_ID = -3;
const EXTENSIONS_ID = -4;

/** The characters that the recent row may hold. A move that would overfill it writes the run. */
const RECENT_LENGTH = 3000;

/** One table and no index: any more would add to the rows written, which are billed. */
const SCHEMA = `CREATE TABLE match (
  id INTEGER PRIMARY KEY, log TEXT, body TEXT NOT NULL, logBytes INTEGER, matchBytes INTEGER
)`;

const STEPS_GONE = 'Steps were deleted while they were read';

type SizedRow = RunRow & Record<keyof MatchSize, number>;

/** The last run, and the match's size with it. */
interface Tail {
  run: Run;
  size: MatchSize;
  /** Its lines that are in the recent row, and not in its own. */
  recent?: Lines;
}

const NO_LINES: Lines = { log: '', body: '' };

function withStep({ run: before, size, recent = NO_LINES }: Tail, step: StoredStep): Tail {
  const lines = isClosed(before) ? undefined : linesAfter(before, step);
  const run = lines ? extendRun(before, step, lines) : startRun(step);
  const logBytes = size.logBytes + byteLength(JSON.stringify(step.log));
  const matchBytes = size.matchBytes + run.bytes - (lines ? before.bytes : 0);
  const added = lines && { log: recent.log + lines.log, body: recent.body + lines.body };
  const fits = added && !isClosed(run) && added.log.length + added.body.length <= RECENT_LENGTH;
  return { run, size: { logBytes, matchBytes }, recent: fits ? added : undefined };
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
  #lastRead: StoredStep[] = [];
  /** Where each takeback or deletion has cut the match: the first id whose step may have changed. */
  readonly #cuts: number[] = [];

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
    this.#tail = this.#readTail();
    return { header: stored.header, step: this.#tail.run.last };
  }

  identity(): MatchIdentity | undefined {
    return this.#exists() ? this.#readHeader().header : undefined;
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

  /**
   * Stores a match with all its steps, or nothing if they or `check` throw. That is given the last
   * step, and a store that knows only what was written.
   */
  createWithPast(
    header: MatchHeader,
    steps: Iterable<StoredStep>,
    check: (last: StoredStep, written: Store) => void,
  ): StoredStep {
    this.#lastRead = [];
    return this.#storage.transactionSync(() => {
      for (const step of steps) {
        if (step.state._stateID === 0) this.create({ header, step });
        else this.save({ step }, step.state._stateID - 1);
      }
      check(this.#tail.run.last, new Store(this.#storage, this.#migrations));
      return this.#tail.run.last;
    });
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
    this.#lastRead = [];
    if (stateID < latestID) this.#cuts.push(stateID);
  }

  step(stateID: number): StoredStep {
    const find = () => this.#lastRead.find(({ state }) => state._stateID === stateID);
    if (!find()) this.#lastRead = parseSteps(this.#rowHolding(stateID));
    return find()!;
  }

  /**
   * Like `step`, for a slow reader, to whom the steps stay as they are now. It holds on to the last
   * two rows, and throws only if takebacks go further back than those, or the match is deleted.
   */
  stepReader(): StepReader {
    const { isIntact } = this.#mark();
    const { run } = this.#tail;
    const held = run.id > 0 ? [run, this.#rowHolding(run.id - 1)] : [run];
    const parsed = new Map<RunRow, StoredStep[]>();
    return (stateID) => {
      if (isIntact(stateID)) return this.step(stateID);
      const row = held.find(({ id }) => id <= stateID);
      if (!row) throw new Error(STEPS_GONE);
      if (!parsed.has(row)) parsed.set(row, parseSteps(row));
      return parsed.get(row)![stateID - row.id];
    };
  }

  /**
   * The log as it is now, oldest first, with one row's entries at a time. It may be read slowly: it
   * leaves out later moves, and throws if a takeback or the match's deletion comes between.
   */
  logByRow(): Iterable<LogEntry[]> {
    const { lastID, isIntact } = this.#mark();
    const logAt = (id: number) => this.#logOfRun(id);
    return (function* () {
      for (let id = 0; id <= lastID;) {
        if (!isIntact(lastID)) throw new Error(STEPS_GONE);
        const logs = parseLogs(logAt(id));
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

  extensionData(): Record<string, unknown> {
    return JSON.parse(this.#read(EXTENSIONS_ID) ?? '{}');
  }

  saveExtensionData(data: Record<string, unknown>): void {
    this.#write(EXTENSIONS_ID, data);
  }

  /** Resolves once all writes are on disk. */
  sync(): Promise<void> {
    return this.#storage.sync();
  }

  /** Leaves the outbox and the alarm. */
  deleteMatch(): void {
    this.#cuts.push(0);
    this.#lastRead = [];
    this.#storage.sql.exec('DROP TABLE IF EXISTS match');
  }

  async deleteAll(): Promise<void> {
    this.#cuts.push(0);
    this.#lastRead = [];
    await this.#storage.deleteAll();
    // Under older compatibility dates the alarm outlasts the data.
    await this.#storage.deleteAlarm();
  }

  #exists(): boolean {
    return !this.#storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'match'").next().done;
  }

  /** The latest state's id, and a test of whether a step is still stored as it is now. */
  #mark(): { lastID: number; isIntact: (stateID: number) => boolean } {
    const known = this.#cuts.length;
    const isIntact = (stateID: number) => this.#cuts.slice(known).every((cut) => stateID < cut);
    return { lastID: this.#tail.run.last.state._stateID, isIntact };
  }

  #readTail(): Tail {
    const { sql } = this.#storage;
    const last = sql.exec<SizedRow>('SELECT * FROM match ORDER BY id DESC LIMIT 1').one();
    const query = 'SELECT * FROM match WHERE id = ? AND matchBytes > ?';
    const [recent] = sql.exec<SizedRow>(query, RECENT_ID, last.matchBytes).toArray();
    const { logBytes, matchBytes } = recent ?? last;
    const size = { logBytes, matchBytes };
    if (!recent) return { run: parseRun(last), size };
    const lines = { log: textOf(recent.log), body: textOf(recent.body) };
    const [log, body] = [textOf(last.log) + lines.log, textOf(last.body) + lines.body];
    return { run: parseRun({ id: last.id, log, body }), size, recent: lines };
  }

  #logOfRun(id: number): Column {
    if (id === this.#tail.run.id) return this.#tail.run.log;
    const query = 'SELECT log FROM match WHERE id = ?';
    return this.#storage.sql.exec<Pick<RunRow, 'log'>>(query, id).one().log;
  }

  #rowHolding(stateID: number): RunRow {
    if (stateID >= this.#tail.run.id) return this.#tail.run;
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

  #writeTail({ run, size, recent }: Tail): void {
    const { log, body } = recent ?? toRow(run);
    const id = recent ? RECENT_ID : run.id;
    const statement = 'INSERT OR REPLACE INTO match VALUES (?, ?, ?, ?, ?)';
    this.#storage.sql.exec(statement, id, log, body, size.logBytes, size.matchBytes);
  }

  #write(id: number, body: unknown): void {
    const statement = 'INSERT OR REPLACE INTO match (id, body) VALUES (?, ?)';
    this.#storage.sql.exec(statement, id, JSON.stringify(body));
  }
}
