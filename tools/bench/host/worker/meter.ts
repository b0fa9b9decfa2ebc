import type { Usage } from '../usage';

/** By object id. Local workerd runs every object in one isolate, so this outlives hibernation. */
export const usages = new Map<string, Usage>();

/** Counts what an object does to its storage from here on. SQLite itself reports the rows. */
export function meter(state: DurableObjectState): DurableObjectState {
  const id = state.id.toString();
  const usage = usages.get(id) ?? { rowsWritten: 0, rowsRead: 0, storedBytes: 0, wakeUps: 0 };
  usages.set(id, usage);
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
  return state;
}
