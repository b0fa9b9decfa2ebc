import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { accessSync, constants, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode, UsageError } from '../usage';

const ADVICE = 'Choose another folder with --data or TAVOLO_DATA.';

/**
 * Makes the folder, and holds it for as long as this process lives. Two servers on one folder
 * would each run its matches, and write over each other's moves.
 */
export async function claimDataFolder(folder: string): Promise<void> {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new UsageError(`Cannot keep matches in ${folder} (${errorCode(error)}). ${ADVICE}`);
  }

  // The lock is a local socket: unlike a file, it stops answering when its owner is killed.
  const name = createHash('sha256').update(realpathSync(folder)).digest('hex').slice(0, 16);
  const isWindows = process.platform === 'win32';
  const lock = join(isWindows ? '\\\\.\\pipe' : tmpdir(), `tavolo-${name}`);
  if (await answers(lock)) {
    throw new UsageError(`Another Tavolo is keeping its matches in ${folder}. ${ADVICE}`);
  }
  if (!isWindows) rmSync(lock, { force: true });
  const holder = createServer((caller) => caller.destroy());
  await once(holder.listen(lock).unref(), 'listening');
  process.once('exit', () => holder.close());
}

async function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
