import { mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { errorCode, UsageError } from '../usage';

const ADVICE = 'Choose another folder with --data or TAVOLO_DATA.';

/**
 * Creates the folder and locks it, because two servers on one folder would overwrite each other's
 * moves. The lock is the operating system's, so it lasts exactly as long as this process, even one
 * that is suspended or killed.
 */
export function lockDataFolder(folder: string): void {
  if (!tryLock(openLockFile(folder))) {
    throw new UsageError(`Another Tavolo is keeping its matches in ${folder}. ${ADVICE}`);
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
