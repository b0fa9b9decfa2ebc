// Counts what objects do to their storage and to each other. SQLite itself reports the rows.
// Local workerd runs the Worker and its objects in one isolate, so they all share these counts.

import { type Cost, NO_COST } from '../cost';

export const counted: Cost = { ...NO_COST };

let callsUnderWay = 0;

const isBusy = (): boolean => callsUnderWay > 0;

/** The directory is told of a change after the reply to it, so this waits for such calls first. */
export async function totalCost(): Promise<Cost> {
  do await scheduler.wait(2);
  while (isBusy());
  return counted;
}

/** Calls `listener` with the result and the arguments of each call of a method. */
export function watchCalls<
  Name extends string,
  Target extends Record<Name, (...args: never[]) => unknown>,
>(
  target: Target,
  name: Name,
  listener: (result: ReturnType<Target[Name]>, ...args: Parameters<Target[Name]>) => unknown,
): void {
  target[name] = new Proxy(target[name], {
    apply(method, _, args: Parameters<Target[Name]>) {
      const result = Reflect.apply(method, target, args) as ReturnType<Target[Name]>;
      listener(result, ...args);
      return result;
    },
  });
}

export function countRows(storage: DurableObjectStorage, isMatch: boolean): void {
  const { sql, kv } = storage;
  const [exec, list, deleteAll] = [
    sql.exec.bind(sql),
    kv.list.bind(kv),
    storage.deleteAll.bind(storage),
  ];
  // A cursor counts its rows only as it is read, so wait until the caller has done that.
  watchCalls(sql, 'exec', (cursor) =>
    queueMicrotask(() => {
      counted.rows += cursor.rowsWritten;
      counted.rowsRead += cursor.rowsRead;
      if (isMatch && cursor.rowsWritten > 0) counted.matchBytes = sql.databaseSize;
    }),
  );
  watchCalls(storage, 'setAlarm', () => counted.rows++);
  watchCalls(storage, 'deleteAlarm', () => counted.rows++);
  watchCalls(kv, 'get', () => counted.rowsRead++);
  watchCalls(kv, 'put', () => counted.rows++);
  watchCalls(kv, 'delete', (existed) => existed && counted.rows++);
  kv.list = <Value>(options?: SyncKvListOptions) => {
    const entries = [...list<Value>(options)];
    counted.rowsRead += entries.length;
    return entries;
  };
  // SQLite reports nothing for this, so it is taken to cost every stored row, and one for the table.
  storage.deleteAll = () => {
    const hasRows = !exec("SELECT 1 FROM sqlite_master WHERE name = 'match'").next().done;
    const rows = hasRows ? exec('SELECT id FROM match').toArray() : [];
    counted.rows += rows.length + [...kv.list()].length + 1;
    return deleteAll();
  };
}

type Methods = Record<string | symbol, (...args: unknown[]) => Promise<unknown>>;

function countingStub(stub: Methods, objectName: string): Methods {
  return new Proxy(stub, {
    get:
      (_, method) =>
      async (...args: unknown[]) => {
        counted.calls++;
        if (objectName === 'directory') counted.directoryCalls++;
        callsUnderWay++;
        try {
          return await stub[method](...args);
        } finally {
          callsUnderWay--;
        }
      },
  });
}

/** The same bindings, with each call to an object counted. The host finds objects only by name. */
export function countCalls<Env extends object>(env: Env): Env {
  const bindings = Object.entries(env).map(([name, binding]) => [
    name,
    binding?.getByName
      ? {
          getByName: (objectName: string) =>
            countingStub(binding.getByName(objectName), objectName),
        }
      : binding,
  ]);
  return Object.fromEntries(bindings);
}
