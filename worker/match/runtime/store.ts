import type { LogEntry } from 'boardgame.io';
import type { ChatLine } from '../../../protocol/frames';
import type { Change, Header, Step } from '../core/model';

export type Migration = (sql: SqlStorage) => void;

/** The one at index `n` turns format `n + 1` into the next. A released one never changes. */
const MIGRATIONS: Migration[] = [];

/** Steps take the ids from 0 up, which are their states' ids. These two rows come before them. */
const HEADER = -1;
const CHAT = -2;

/** One table with no index, because each further one would add to the rows that a match writes. */
const SCHEMA = 'CREATE TABLE match (id INTEGER PRIMARY KEY, log TEXT, body TEXT NOT NULL)';

type Row = { log: string; body: string };

function stepIn({ log, body }: Row): Step {
  return { ...JSON.parse(body), log: JSON.parse(log) };
}

/** A match's rows. Until `create`, it writes nothing, not even a table. */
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

  /** The match as it stands, brought up to the present format. */
  open(): Required<Change> | undefined {
    const { sql } = this.#storage;
    if (sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'match'").next().done) return undefined;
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
    return { header: stored.header, step: stepIn(latest) };
  }

  create(match: Required<Change>): void {
    this.#storage.transactionSync(() => {
      this.#storage.sql.exec(SCHEMA);
      this.#writeHeader(match.header);
      this.#writeStep(match.step);
    });
  }

  /** All of the change or none of it. */
  save({ header, step }: Change, latestID: number): void {
    // A move is one statement, which needs no transaction around it.
    if (!header && step && step.state._stateID > latestID) return this.#writeStep(step);
    this.#storage.transactionSync(() => {
      if (header) this.#writeHeader(header);
      if (!step) return;
      this.#storage.sql.exec('DELETE FROM match WHERE id > ?', step.state._stateID);
      this.#writeStep(step);
    });
  }

  step(stateID: number): Step {
    return stepIn(this.#row(stateID)!);
  }

  *stepsNewestFirst(): Generator<Step> {
    const query = 'SELECT log, body FROM match WHERE id >= 0 ORDER BY id DESC';
    for (const row of this.#storage.sql.exec<Row>(query)) yield stepIn(row);
  }

  /** Reads no state: the log has a column of its own. */
  log(): LogEntry[] {
    const rows = this.#storage.sql.exec<Row>('SELECT log FROM match WHERE id > 0 ORDER BY id');
    return rows.toArray().flatMap((row) => JSON.parse(row.log));
  }

  chat(): ChatLine[] {
    return JSON.parse(this.#row(CHAT)?.body ?? '[]');
  }

  saveChat(lines: ChatLine[]): void {
    this.#write(CHAT, lines);
  }

  async wipe(): Promise<void> {
    await this.#storage.deleteAll();
    // Under older compatibility dates the alarm outlasts the data.
    await this.#storage.deleteAlarm();
  }

  #row(id: number): Row | undefined {
    return this.#storage.sql.exec<Row>('SELECT log, body FROM match WHERE id = ?', id).toArray()[0];
  }

  #readHeader(): { format: number; header: Header } {
    return JSON.parse(this.#row(HEADER)!.body);
  }

  #writeHeader(header: Header): void {
    this.#write(HEADER, { format: this.#format, header });
  }

  #writeStep({ log, ...body }: Step): void {
    this.#write(body.state._stateID, body, JSON.stringify(log));
  }

  #write(id: number, body: unknown, log: string | null = null): void {
    const statement = 'INSERT OR REPLACE INTO match VALUES (?, ?, ?)';
    this.#storage.sql.exec(statement, id, log, JSON.stringify(body));
  }
}
