import { type ChildProcess, type SpawnOptions, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import spawn from 'cross-spawn';

/** Windows has no process groups, but can end a process with all its descendants. */
const HAS_GROUPS = process.platform !== 'win32';

/** A server in a process group of its own, so that it can be killed with all that it started. */
export interface ServerProcess {
  url: string;
  child: ChildProcess;
  /** All that it has printed so far. */
  output(): string;
  /** SIGKILL to the whole group: nothing in it gets to tidy up. */
  kill(): Promise<void>;
}

/** Starts a program, and waits until it prints its address on loopback. */
export async function spawnServer(
  program: string,
  args: string[],
  options?: SpawnOptions,
): Promise<ServerProcess> {
  const child = spawn(program, args, { ...options, detached: HAS_GROUPS, stdio: 'pipe' });
  const closed = once(child, 'close');
  const killGroup = (): void => {
    try {
      if (HAS_GROUPS) process.kill(-child.pid!, 'SIGKILL');
      else if (child.exitCode === null)
        spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
    } catch {
      // It has ended by itself.
    }
  };
  process.once('exit', killGroup);

  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    const onOutput = (text: Buffer): void => {
      output += text.toString();
      const address = /http:\/\/(?:127\.0\.0\.1|localhost):\d+(?=\D)/.exec(output);
      if (address) resolve(address[0]);
    };
    child.stdout.on('data', onOutput);
    child.stderr.on('data', onOutput);
    closed.then(() => {
      process.off('exit', killGroup);
      reject(new Error(`The server ended before it was ready:\n${output}`));
    }, reject);
  });

  return {
    url,
    child,
    output: () => output,
    async kill() {
      killGroup();
      await closed;
    },
  };
}

export async function withTemporaryFolder<T>(task: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'tavolo-'));
  return task(folder).finally(() => rm(folder, { recursive: true }));
}
