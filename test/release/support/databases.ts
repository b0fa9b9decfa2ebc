// Reads and writes the raw rows of a data folder. It uses no code of the host, so a migration
// meets the rows exactly as the release left them.
import { Miniflare } from 'miniflare';

/** One Durable Object's storage. */
export interface Database {
  className: 'Match' | 'Directory';
  name: string;
  /** Its path in the data folder. */
  file: string;
  alarm: number | null;
  schema: string[];
  tables: Record<string, unknown[][]>;
}

const WORKER = `
import { DurableObject } from 'cloudflare:workers';

export class Match extends DurableObject {
  async read() {
    const { sql } = this.ctx.storage;
    const entries = sql
      .exec("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT GLOB '_*'")
      .toArray();
    const tables = entries
      .filter(({ type }) => type === 'table')
      .map(({ name }) => [name, [...sql.exec('SELECT * FROM ' + name).raw()]]);
    return {
      alarm: await this.ctx.storage.getAlarm(),
      schema: entries.map((entry) => entry.sql),
      tables: Object.fromEntries(tables),
    };
  }

  async write({ alarm, schema, tables }) {
    const { sql } = this.ctx.storage;
    for (const statement of schema) sql.exec(statement);
    for (const [table, rows] of Object.entries(tables)) {
      for (const row of rows) {
        sql.exec('INSERT INTO ' + table + ' VALUES (' + row.map(() => '?') + ')', ...row);
      }
    }
    if (alarm > Date.now()) await this.ctx.storage.setAlarm(alarm);
  }

  alarm() {}
}

export class Directory extends Match {}

export default {
  async fetch(request, env) {
    const results = (await request.json()).map(async (database) => {
      const { className, name, schema } = database;
      const stub = env[className].getByName(name);
      if (schema) await stub.write(database);
      const file = 'tavolo-' + className + '/' + stub.id + '.sqlite';
      return { className, name, file, ...(await stub.read()) };
    });
    return Response.json(await Promise.all(results));
  },
};`;

/** Writes each database that has a schema, and reads them all. No server may be using `data`. */
async function access(data: string, databases: Partial<Database>[]) {
  const miniflare = new Miniflare({
    // The Worker's and the classes' names decide the files' paths, so they are the released ones.
    name: 'tavolo',
    durableObjects: {
      Match: { className: 'Match', useSQLite: true },
      Directory: { className: 'Directory', useSQLite: true },
    },
    durableObjectsPersist: data,
    modules: true,
    script: WORKER,
    compatibilityDate: '2026-04-26',
    host: '127.0.0.1',
    port: 0,
    cf: false,
  });
  try {
    const body = JSON.stringify(databases);
    const response = await fetch(await miniflare.ready, { method: 'POST', body });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Database[];
  } finally {
    await miniflare.dispose();
  }
}

export function readDatabases(data: string, matchIDs: string[]) {
  return access(data, [
    { className: 'Directory', name: 'directory' },
    ...matchIDs.map((name) => ({ className: 'Match' as const, name })),
  ]);
}

export async function writeDatabases(data: string, databases: Database[]) {
  await access(data, databases);
}
