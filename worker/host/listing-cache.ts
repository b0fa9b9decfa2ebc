// The answers to the directory's latest queries. Rows read are billed and lobbies poll, so each
// answer stays in memory, and is corrected at each write in place of being read again.

/** A row of an answer. Answers are ordered by `time` and then `id`, highest first. */
export type Entry = { id: string; time: number; json: string };

export interface Query<Row> {
  /** Tells it from every other query. */
  key: string;
  /** Negative for no limit, as in SQL. */
  limit: number;
  maxBytes: number;
  /** Reads the answer from storage, up to `limit`. */
  select(): Iterable<Entry>;
  /** What `select` would give for this row, if the row fits the query. */
  entryOf(row: Row): Entry | undefined;
}

interface Answer<Row> {
  query: Query<Row>;
  /** The first entries that fit the query, with none left out between them. */
  entries: Entry[];
  /** No further entry fits it. */
  isWhole: boolean;
}

const MOST_ANSWERS = 200;
/** Characters in all the answers. An object has 128 MB. */
const MOST_CHARACTERS = 16_000_000;

/** An answer keeps entries that newer ones push out, up to this many times its size, for later gaps. */
const SPARE_FACTOR = 2;

/** The first of these entries, as far as they fit both limits. It reads no further. */
export function takeWithin(entries: Iterable<Entry>, limit: number, maxBytes: number): Entry[] {
  const taken: Entry[] = [];
  let bytes = 0;
  for (const entry of entries) {
    bytes += entry.json.length;
    if (taken.length === limit || (bytes > maxBytes && taken.length > 0)) break;
    taken.push(entry);
  }
  return taken;
}

const isBefore = (a: Entry, b: Entry): boolean =>
  a.time === b.time ? a.id > b.id : a.time > b.time;

/** Reads one entry past `maxBytes`, which shows that the answer is full. */
function readAnswer<Row>(query: Query<Row>): Answer<Row> {
  const entries: Entry[] = [];
  let bytes = 0;
  for (const entry of query.select()) {
    entries.push(entry);
    bytes += entry.json.length;
    if (bytes > query.maxBytes && entries.length > 1) return { query, entries, isWhole: false };
  }
  return { query, entries, isWhole: entries.length !== query.limit };
}

export class ListingCache<Row> {
  /** In order of use, the latest last. */
  readonly #answers = new Map<string, Answer<Row>>();

  read(query: Query<Row>): Entry[] {
    const { key, limit, maxBytes } = query;
    const known = this.#answers.get(key);
    const taken = takeWithin(known?.entries ?? [], limit, maxBytes);
    const suffices =
      known && (known.isWhole || taken.length === limit || taken.length < known.entries.length);
    const answer = suffices ? known : readAnswer(query);
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    if (!suffices) this.#evict();
    return takeWithin(answer.entries, limit, maxBytes);
  }

  /** The row with this id has been written or, without `row`, deleted. */
  update(id: string, row?: Row): void {
    for (const answer of this.#answers.values()) {
      const { query, isWhole } = answer;
      const entry = row && query.entryOf(row);
      const last = answer.entries.at(-1);
      const entries = answer.entries.filter((other) => other.id !== id);
      // Past the last entry, rows that were never read may come first.
      if (entry && (isWhole || (last && !isBefore(last, entry)))) {
        entries.splice(entries.findLastIndex((other) => isBefore(other, entry)) + 1, 0, entry);
      }
      const { limit, maxBytes } = query;
      answer.entries = takeWithin(entries, SPARE_FACTOR * limit, SPARE_FACTOR * maxBytes);
      answer.isWhole &&= answer.entries.length === entries.length;
    }
  }

  clear(): void {
    this.#answers.clear();
  }

  #evict(): void {
    let characters = 0;
    for (const [age, [key, { entries }]] of [...this.#answers].toReversed().entries()) {
      for (const { json } of entries) characters += json.length;
      if (age >= MOST_ANSWERS || characters > MOST_CHARACTERS) this.#answers.delete(key);
    }
  }
}
