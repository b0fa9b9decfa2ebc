import { closeSync, existsSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import { errorCode, UsageError } from '../usage';

const ADVICE = 'Choose another folder with --data or TAVOLO_DATA.';

/** How long the workerd of a server that has just been killed is given to end. */
const WORKERD_END_MS = 3000;

/** Takes an exclusive lock on an open file. Returns false if the file is already locked. */
export function takeLock(fd: number): boolean {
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
}

/** The folders of the Durable Object classes, with a database for each object. */
export function objectFolders(data: string): string[] {
  return readdirSync(data, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name.startsWith('tavolo-'))
    .map(({ name }) => join(data, name));
}

/** workerd keeps a class's alarms in this database, on which SQLite holds a lock until it ends. */
function isOpenInWorkerd(objectFolder: string): boolean {
  const alarms = join(objectFolder, 'metadata.sqlite');
  if (!existsSync(alarms)) return false;
  const fd = openSync(alarms, 'r+');
  try {
    return !takeLock(fd);
  } finally {
    closeSync(fd);
  }
}

function openLockFile(folder: string): number {
  try {
    mkdirSync(folder, { recursive: true });
    return openSync(join(folder, 'lock'), 'a+');
  } catch (error) {
    throw new UsageError(`Cannot keep matches in ${folder} (${errorCode(error)}). ${ADVICE}`);
  }
}
