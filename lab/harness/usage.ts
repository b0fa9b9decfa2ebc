// What a server's process uses, apart from its clients. It reads /proc, so it needs Linux.

import { readFileSync } from 'node:fs';
import { onWorkerd } from '../../cli/serve/orphans';
import { startWorkerd, type Workerd, type WorkerdOptions } from '../../cli/serve/workerd';

/** Linux gives processor time in hundredths of a second. */
const TICK_MS = 10;

export function cpuMsOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return (Number(user) + Number(system)) * TICK_MS;
}

export function residentBytesOf(pid: number): number {
  return 1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
}

let latestPid = 0;
onWorkerd(({ pid }) => (latestPid = pid!));

/** Start one at a time, or their process ids may be mixed up. */
export async function startMeasuredWorkerd(
  options: WorkerdOptions,
): Promise<Workerd & { pid: number }> {
  return { ...(await startWorkerd(options)), pid: latestPid };
}
