// Counts what the site's Worker and objects do. The benchmark's meter counts the rows of SQL.

import { meter, usages } from '../../../bench/host/worker/meter';
import { type Cost, NO_COST } from '../cost';

export const counted: Cost = { ...NO_COST };

let callsUnderWay = 0;

const isBusy = (): boolean => callsUnderWay > 0;

/** The directory is told of a change after the reply to it, so this waits for such calls first. */
export async function totalCost(): Promise<Cost> {
  do await scheduler.wait(2);
  while (isBusy());
  const total = { ...counted };
  for (const { rowsWritten, rowsRead } of usages.values()) {
    total.rows += rowsWritten;
    total.rowsRead += rowsRead;
  }
  return total;
}

export function countRows(state: DurableObjectState): void {
  const { kv } = meter(state).storage;
  const get = kv.get.bind(kv);
  const list = kv.list.bind(kv);
  const put = kv.put.bind(kv);
  const remove = kv.delete.bind(kv);
  kv.get = <Value>(key: string) => {
    counted.rowsRead++;
    return get<Value>(key);
  };
  kv.list = <Value>(options?: SyncKvListOptions) => {
    const entries = [...list<Value>(options)];
    counted.rowsRead += entries.length;
    return entries;
  };
  kv.put = (key, value) => {
    counted.rows++;
    put(key, value);
  };
  kv.delete = (key) => {
    const existed = remove(key);
    if (existed) counted.rows++;
    return existed;
  };
}

type Methods = Record<string | symbol, (...args: unknown[]) => Promise<unknown>>;

function countingStub(stub: Methods): Methods {
  return new Proxy(stub, {
    get:
      (_, method) =>
      async (...args: unknown[]) => {
        counted.calls++;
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
      ? { getByName: (objectName: string) => countingStub(binding.getByName(objectName)) }
      : binding,
  ]);
  return Object.fromEntries(bindings);
}
