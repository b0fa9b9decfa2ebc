// Reads and writes all of an origin's IndexedDB, with none of the site's code.
import type { Page } from '@playwright/test';

/** By name. Each store is a list of keys with their values. */
type Databases = Record<string, { version: number; stores: Record<string, [string, unknown][]> }>;

export function readIndexedDB(page: Page) {
  return page.evaluate(async () => {
    const resultOf = (request: IDBRequest) =>
      new Promise<typeof request.result>((done) =>
        request.addEventListener('success', () => done(request.result)),
      );
    const databases = {};
    for (const { name, version } of await indexedDB.databases()) {
      const database = await resultOf(indexedDB.open(name));
      const stores = {};
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [keys, values] = await Promise.all(
          [store.getAllKeys(), store.getAll()].map(resultOf),
        );
        stores[storeName] = keys.map((key, index) => [key, values[index]]);
      }
      database.close();
      databases[name] = { version, stores };
    }
    return databases;
  });
}

export function writeIndexedDB(page: Page, databases: Databases) {
  return page.evaluate(async (text) => {
    for (const [name, { version, stores }] of Object.entries(JSON.parse(text) as Databases)) {
      const request = indexedDB.open(name, version);
      request.addEventListener('upgradeneeded', () => {
        for (const [storeName, entries] of Object.entries(stores)) {
          const store = request.result.createObjectStore(storeName);
          for (const [key, value] of entries) store.put(value, key);
        }
      });
      await new Promise((done) => request.addEventListener('success', done));
      request.result.close();
    }
  }, JSON.stringify(databases));
}
