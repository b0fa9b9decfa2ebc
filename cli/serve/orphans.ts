// Miniflare ends workerd when this process exits, but cannot when this process is killed.
import { type ChildProcess, spawn } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';

/** Waits for the end of its input, which comes when this process ends in any way. */
const WATCHDOG = 'read line; kill -9 "$0"';

function watch(workerd: ChildProcess): void {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(workerd.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', ({ message }) => console.error(`workerd may outlive a kill: ${message}`));
  watchdog.unref();
  (watchdog.stdin as Socket).unref();
  // Its process id may soon be another's.
  workerd.once('exit', () => watchdog.kill('SIGKILL'));
}

/** Calls `listener` for each workerd that starts. Miniflare does not give it out, but Node announces it. */
export function onWorkerd(listener: (workerd: ChildProcess) => void): void {
  subscribe('child_process', (message) => {
    const { process: child } = message as { process: ChildProcess };
    child.once('spawn', () => child.spawnargs.includes('--control-fd=3') && listener(child));
  });
}

/** Windows already ends a Node process's children with it. */
let isArranged = process.platform === 'win32';

/** Makes every workerd that this process starts from now on end with it. */
export function endWorkerdWithProcess(): void {
  if (!isArranged) onWorkerd(watch);
  isArranged = true;
}
