// The folder in which a local server keeps its matches: one SQLite database for each Durable Object.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import { errorCode, UsageError } from '../usage';

const ADVICE = 'Choose another folder with --data or TAVOLO_DATA.';

const OBJECT_DATABASE = /^[0-9a-f]{64}\.sqlite$/;
/** Two pages: the list of tables, and workerd's own table. A larger database is not even read. */
const EMPTY_DATABASE_BYTES = 8192;

/** How long the workerd of a server that has just been killed is given to end. */
const WORKERD_END_MS = 3000;

/** Takes an exclusive lock on an open file. Returns false if the file is already locked. */
function takeLock(fd: number): boolean {
  try {
    return tryLock(fd);
  } catch (error) {
    // The library knows only EAGAIN, which is what other systems give.
    if (errorCode(error) === 'EBUSY') return false;
    throw error;
  }
}

/**
 * Creates the folder and locks it, because two servers on one folder would overwrite each other's
 * moves. The lock is the operating system's, so it lasts exactly as long as this process, even one
 * that is suspended or killed. A workerd can outlast its server, so this also waits for that.
 * With no database open, it then removes the empty ones.
 */
export async function lockDataFolder(folder: string): Promise<void> {
  if (!takeLock(openLockFile(folder))) {
    throw new UsageError(`Another Tavolo is keeping its matches in ${folder}. ${ADVICE}`);
  }
  const deadline = Date.now() + WORKERD_END_MS;
  while (objectFolders(folder).some(isOpenInWorkerd)) {
    if (Date.now() > deadline) {
      throw new UsageError(`A workerd process is still using ${folder}. End it, and start again.`);
    }
    await sleep(50);
  }
  objectFolders(folder).forEach(removeEmptyDatabases);
}

/**
 * Local workerd makes a database for every object that is called, even one that stores nothing, and
 * keeps it after the object has deleted its data. Cloudflare keeps nothing in either case.
 */
function removeEmptyDatabases(objectFolder: string): void {
  for (const name of fs.readdirSync(objectFolder).filter((each) => OBJECT_DATABASE.test(each))) {
    const path = join(objectFolder, name);
    // After a kill, all of a match may still be in SQLite's write-ahead log.
    const files = [`${path}-wal`, `${path}-shm`, path].filter((file) => fs.existsSync(file));
    if (fs.statSync(path).size > EMPTY_DATABASE_BYTES || files.some(namesATable)) continue;
    for (const file of files) fs.rmSync(file);
  }
}

/** SQLite keeps the statement that made each table as plain text. workerd's own holds only the alarm. */
function namesATable(file: string): boolean {
  return /CREATE (?!TABLE _cf_METADATA )/.test(fs.readFileSync(file, 'latin1'));
}

/** The folders of the Durable Object classes, with a database for each object. */
function objectFolders(data: string): string[] {
  return fs
    .readdirSync(data, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name.startsWith('tavolo-'))
    .map(({ name }) => join(data, name));
}

/** workerd keeps a class's alarms in this database, on which SQLite holds a lock until it ends. */
function isOpenInWorkerd(objectFolder: string): boolean {
  const alarms = join(objectFolder, 'metadata.sqlite');
  if (!fs.existsSync(alarms)) return false;
  const fd = fs.openSync(alarms, 'r+');
  try {
    return !takeLock(fd);
  } finally {
    fs.closeSync(fd);
  }
}

function openLockFile(folder: string): number {
  try {
    fs.mkdirSync(folder, { recursive: true });
    return fs.openSync(join(folder, 'lock'), 'a+');
  } catch (error) {
    throw new UsageError(`Cannot keep matches in ${folder} (${errorCode(error)}). ${ADVICE}`);
  }
}
