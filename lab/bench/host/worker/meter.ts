import { NO_USAGE, type Usage } from '../usage';

/** By object id. Local workerd runs every object in one isolate, so this outlives hibernation. */
export const usages = new Map<string, Usage>();

export function usageOf(id: DurableObjectId): Usage {
  const key = id.toString();
  if (!usages.has(key)) usages.set(key, { ...NO_USAGE });
  return usages.get(key)!;
}

/** Counts each call of these methods of a Durable Object class. */
export function countCalls<Target extends object>(
  { prototype }: { prototype: Target },
  field: 'calls' | 'messages',
  names: (keyof Target)[],
): void {
  for (const name of names) {
    const method = prototype[name] as (...args: unknown[]) => unknown;
    Reflect.set(prototype, name, function (this: { ctx: DurableObjectState }, ...args: unknown[]) {
      usageOf(this.ctx.id)[field]++;
      return method.apply(this, args);
    });
  }
}

/** Counts what an object does to its storage from here on. SQLite itself reports the rows. */
export function meter(state: DurableObjectState): DurableObjectState {
  const usage = usageOf(state.id);
  usage.wakeUps++;

  const { storage } = state;
  const { sql } = storage;
  const exec = sql.exec.bind(sql);
  sql.exec = <Row extends Record<string, SqlStorageValue>>(query: string, ...values: unknown[]) => {
    const cursor = exec<Row>(query, ...values);
    // A cursor counts its rows only as it is read, so wait until the caller has done that.
    queueMicrotask(() => {
      usage.rowsWritten += cursor.rowsWritten;
      usage.rowsRead += cursor.rowsRead;
      if (cursor.rowsWritten > 0) usage.storedBytes = sql.databaseSize;
    });
    return cursor;
  };

  const setAlarm = storage.setAlarm.bind(storage);
  storage.setAlarm = (time) => {
    usage.rowsWritten++;
    return setAlarm(time);
  };

  const deleteAlarm = storage.deleteAlarm.bind(storage);
  storage.deleteAlarm = () => {
    usage.rowsWritten++;
    return deleteAlarm();
  };

  // SQLite reports nothing for this, so it is taken to cost every stored row, and one for the table.
  const deleteAll = storage.deleteAll.bind(storage);
  storage.deleteAll = () => {
    const isMatch = !exec("SELECT 1 FROM sqlite_master WHERE name = 'match'").next().done;
    const rows = isMatch ? exec('SELECT id FROM match').toArray() : [];
    usage.rowsWritten += rows.length + [...storage.kv.list()].length + 1;
    return deleteAll();
  };
  return state;
}
