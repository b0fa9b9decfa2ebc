// Reads and writes the raw rows of a data folder. It uses no code of the host, so a migration
// meets the rows exactly as the release left them.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { Miniflare } from 'miniflare';

/** One Durable Object's storage. */
export interface Database {
  className: 'Match' | 'Directory' | 'Device';
  /** A device is known only by its object's id. */
  name: string;
  /** Its path in the data folder. */
  file: string;
  alarm: number | null;
  schema: string[];
  /** A deflated column is held as `{ deflated: text }`, so that the times in it can be moved. */
  tables: Record<string, unknown[][]>;
  /** What the object keeps by key. */
  values?: Record<string, unknown>;
}

const WORKER = `
import { DurableObject } from 'cloudflare:workers';

const pack = (cell) => (cell instanceof ArrayBuffer ? { bytes: [...new Uint8Array(cell)] } : cell);
const unpack = (cell) => (cell?.bytes ? new Uint8Array(cell.bytes).buffer : cell);

export class Match extends DurableObject {
  async read() {
    const { sql, kv } = this.ctx.storage;
    const entries = sql
      .exec("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT GLOB '_*'")
      .toArray();
    const tables = entries
      .filter(({ type }) => type === 'table')
      .map(({ name }) => [name, [...sql.exec('SELECT * FROM ' + name).raw()].map((row) => row.map(pack))]);
    return {
      alarm: await this.ctx.storage.getAlarm(),
      schema: entries.map((entry) => entry.sql),
      tables: Object.fromEntries(tables),
      values: Object.fromEntries(kv.list()),
    };
  }

  async write({ alarm, schema, tables, values = {} }) {
    const { sql, kv } = this.ctx.storage;
    for (const statement of schema) sql.exec(statement);
    for (const [table, rows] of Object.entries(tables)) {
      for (const row of rows) {
        sql.exec('INSERT INTO ' + table + ' VALUES (' + row.map(() => '?') + ')', ...row.map(unpack));
      }
    }
    for (const [key, value] of Object.entries(values)) kv.put(key, value);
    if (alarm > Date.now()) await this.ctx.storage.setAlarm(alarm);
  }

  alarm() {}
}

export class Directory extends Match {}
export class Device extends Match {}

export default {
  async fetch(request, env) {
    const results = (await request.json()).map(async (database) => {
      const { className, name, schema } = database;
      const objects = env[className];
      const stub = objects.get(className === 'Device' ? objects.idFromString(name) : objects.idFromName(name));
      if (schema) await stub.write(database);
      const file = 'tavolo-' + className + '/' + stub.id + '.sqlite';
      return { className, name, file, ...(await stub.read()) };
    });
    return Response.json(await Promise.all(results));
  },
};`;

const deflate = (_key: string, value) =>
  value?.deflated ? { bytes: [...deflateSync(strToU8(value.deflated), { level: 2 })] } : value;

const inflate = (_key: string, value) =>
  value?.bytes ? { deflated: strFromU8(inflateSync(new Uint8Array(value.bytes))) } : value;

/** Writes each database that has a schema, and reads them all. No server may be using `data`. */
async function access(data: string, databases: Partial<Database>[]) {
  const miniflare = new Miniflare({
    // The Worker's and the classes' names decide the files' paths, so they are the released ones.
    name: 'tavolo',
    durableObjects: {
      Match: { className: 'Match', useSQLite: true },
      Directory: { className: 'Directory', useSQLite: true },
      Device: { className: 'Device', useSQLite: true },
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
    const body = JSON.stringify(databases, deflate);
    const response = await fetch(await miniflare.ready, { method: 'POST', body });
    if (!response.ok) throw new Error(await response.text());
    return JSON.parse(await response.text(), inflate) as Database[];
  } finally {
    await miniflare.dispose();
  }
}

/** The directory, these matches, and every device. */
export function readDatabases(data: string, matchIDs: string[]) {
  const devices = join(data, 'tavolo-Device');
  const deviceIDs = (existsSync(devices) ? readdirSync(devices) : []).flatMap(
    (file) => /^[\da-f]{64}(?=\.sqlite$)/.exec(file) ?? [],
  );
  return access(data, [
    { className: 'Directory', name: 'directory' },
    ...matchIDs.map((name) => ({ className: 'Match' as const, name })),
    ...deviceIDs.map((name) => ({ className: 'Device' as const, name })),
  ]);
}

export async function writeDatabases(data: string, databases: Database[]) {
  await access(data, databases);
}
