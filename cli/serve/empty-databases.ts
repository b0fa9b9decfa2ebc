// Local workerd makes a database file for every object that is called, even one that stores nothing,
// and keeps it after the object has deleted all its data. Cloudflare keeps nothing in either case.

import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { objectFolders, takeLock } from './data-folder';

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

/** The write-ahead log is a header and then frames, each of them a header and a page. */
const LOG = { headerBytes: 32, pageBytesAt: 8, saltAt: 16 };
const FRAME = { headerBytes: 24, pageNumberAt: 0, commitAt: 4, saltAt: 8 };

/**
 * The newest first page that the log has committed, if any. Frames with another salt than the log's
 * are left over from before its last checkpoint.
 */
function loggedFirstPage(log: Buffer): Buffer | undefined {
  if (log.length < LOG.headerBytes) return undefined;
  const frameBytes = FRAME.headerBytes + log.readUInt32BE(LOG.pageBytesAt);
  let written, committed;
  for (let at = LOG.headerBytes; at + frameBytes <= log.length; at += frameBytes) {
    const frame = log.subarray(at, at + frameBytes);
    if (frame.readBigUInt64BE(FRAME.saltAt) !== log.readBigUInt64BE(LOG.saltAt)) break;
    if (frame.readUInt32BE(FRAME.pageNumberAt) === 1) written = frame.subarray(FRAME.headerBytes);
    if (frame.readUInt32BE(FRAME.commitAt) !== 0) committed = written;
  }
  return committed;
}

/** After a kill, a whole match may be in the log, and so may its deletion. */
function firstPage(path: string, fd: number): Buffer {
  const stored = Buffer.alloc(PAGE_BYTES);
  readSync(fd, stored, 0, PAGE_BYTES, 0);
  const log = `${path}-wal`;
  return (existsSync(log) && loggedFirstPage(readFileSync(log))) || stored;
}

/** Whether the database has no table but the one in which workerd notes the alarm. */
function hasNoTables(page: Buffer): boolean {
  if (page[PAGE_TYPE_AT] !== LEAF_PAGE) return false;
  const entries = page.readUInt16BE(ENTRY_COUNT_AT);
  const first = page.readUInt16BE(FIRST_ENTRY_POINTER_AT);
  const isMetadata = page.subarray(first, first + ENTRY_START_BYTES).includes(METADATA_ENTRY);
  return entries === 0 || (entries === 1 && isMetadata);
}

function removeIfEmpty(path: string): void {
  const fd = openSync(path, 'r+');
  try {
    // SQLite holds a lock on a file that it has open.
    if (!takeLock(fd) || !hasNoTables(firstPage(path, fd))) return;
    for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
  } finally {
    closeSync(fd);
  }
}

/** Call it only before workerd starts, which could otherwise open a file as it is being removed. */
export function removeEmptyDatabases(data: string): void {
  for (const folder of objectFolders(data)) {
    for (const name of readdirSync(folder)) {
      if (OBJECT_DATABASE.test(name)) removeIfEmpty(join(folder, name));
    }
  }
}
