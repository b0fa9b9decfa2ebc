// Local workerd makes a database file for every object that is called, even one that stores nothing,
// and keeps it after the object has deleted all its data. Cloudflare keeps nothing in either case.

import { closeSync, openSync, readdirSync, readSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';

const OBJECT_DATABASE = /^[0-9a-f]{64}\.sqlite$/;

/** A database's list of tables starts on its first page: https://www.sqlite.org/fileformat.html */
const PAGE_BYTES = 4096;
const PAGE_TYPE_AT = 100;
const LEAF_PAGE = 13;
const ENTRY_COUNT_AT = 103;
const FIRST_ENTRY_POINTER_AT = 108;

/** How the entry of workerd's own table begins, after a few bytes of lengths. */
const METADATA_ENTRY = 'table_cf_METADATA_cf_METADATA';
const ENTRY_START_BYTES = 48;

/** Whether the database has no table but the one in which workerd notes the alarm. */
function hasNoTables(fd: number): boolean {
  const page = Buffer.alloc(PAGE_BYTES);
  readSync(fd, page, 0, PAGE_BYTES, 0);
  if (page[PAGE_TYPE_AT] !== LEAF_PAGE) return false;
  const entries = page.readUInt16BE(ENTRY_COUNT_AT);
  const first = page.readUInt16BE(FIRST_ENTRY_POINTER_AT);
  const isMetadata = page.subarray(first, first + ENTRY_START_BYTES).includes(METADATA_ENTRY);
  return entries === 0 || (entries === 1 && isMetadata);
}

function removeIfEmpty(path: string): void {
  const fd = openSync(path, 'r+');
  try {
    // SQLite holds a lock on a file that it has open. After a kill, a whole match may be in the log.
    if (!tryLock(fd) || statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) return;
    if (!hasNoTables(fd)) return;
    for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
  } finally {
    closeSync(fd);
  }
}

/** Call it only before workerd starts, which could otherwise open a file as it is being removed. */
export function removeEmptyDatabases(data: string): void {
  for (const entry of readdirSync(data, { withFileTypes: true })) {
    if (!entry.isDirectory() || !entry.name.startsWith('tavolo-')) continue;
    const folder = join(data, entry.name);
    for (const name of readdirSync(folder)) {
      if (OBJECT_DATABASE.test(name)) removeIfEmpty(join(folder, name));
    }
  }
}
