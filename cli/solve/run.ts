/** Solves the tablebases that the cache lacks, several at a time. */

import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { showProgress } from '../progress';
import { DIST } from '../dist';
import { errorCode, UsageError } from '../usage';
import { fileSize, type Cache } from './cache';
import { MAX_WORDS } from './retrograde/memory';
import {
  dependenciesOf,
  nameOf,
  withDependencies,
  wordsOf,
  type Tablebase,
} from './retrograde/tablebase';
import { memoryFor } from './retrograde/workspace';
import type { ThreadSettings } from './solver.worker';

/** For the rows of all threads together. With what else they hold, the command stays within 16 GB. */
const MEMORY_BYTES = 10e9;
/** A run that saves less than this is over in a moment, and shows no progress. */
const SILENT_BYTES = 5e6;

/** The tablebases would not fit the memory or the disk. */
export class TooLarge extends UsageError {}

export async function solveTablebases(
  wanted: Tablebase[],
  cache: Cache,
  threads: number,
): Promise<void> {
  const needed = withDependencies(wanted);
  const missing = needed.filter((tablebase) => !cache.has(tablebase));
  if (missing.length === 0) return;
  const bytes = sum(missing, fileSize);
  const words = Math.max(...missing.map(memoryFor));
  if (words > MAX_WORDS) {
    const sizes = `${describeSize(8 * words)} of memory, and the limit is ${describeSize(8 * MAX_WORDS)}`;
    throw new TooLarge(`One of the tables would need ${sizes}.`);
  }
  const free = cache.prepare();
  if (bytes > free) {
    const sizes = `${describeSize(bytes)}, and ${cache.folder} has ${describeSize(free)} free`;
    throw new TooLarge(`The tables would need ${sizes}. Choose another folder with --cache.`);
  }

  const isLong = bytes > SILENT_BYTES;
  if (isLong) {
    const tablebases = `${missing.length} of ${needed.length} tables`;
    console.error(`Solving ${tablebases}, ${describeSize(bytes)}, into ${cache.folder}`);
  }
  const advance = isLong ? startProgress(sum(missing, wordsOf)) : undefined;

  const workerData: ThreadSettings = { folder: cache.folder, words };
  const workers = Array.from(
    { length: Math.min(isLong ? threads : 1, Math.floor(MEMORY_BYTES / (8 * words))) },
    () => new Worker(join(DIST, 'command/solver.worker.js'), { workerData }),
  );
  try {
    await inOrder(missing, workers, async (tablebase, worker) => {
      worker.postMessage(tablebase);
      await once(worker, 'message');
      advance?.(wordsOf(tablebase));
    });
  } catch (error) {
    if (errorCode(error) !== 'ENOSPC') throw error;
    throw new UsageError(
      `The disk of ${cache.folder} is full. Make room, and run this again to go on.`,
    );
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** Shows a bar, and returns a function that adds to the work done. */
function startProgress(total: number): (work: number) => void {
  const startedAt = Date.now();
  let done = 0;
  showProgress(0, total);
  return (work) => {
    done += work;
    const minutesLeft = Math.ceil((((Date.now() - startedAt) / 60_000) * (total - done)) / done);
    showProgress(done, total, `about ${minutesLeft} min left`);
  };
}

/** Gives each idle worker the first tablebase whose dependencies are solved. */
async function inOrder(
  tablebases: Tablebase[],
  workers: Worker[],
  solve: (tablebase: Tablebase, worker: Worker) => Promise<void>,
): Promise<void> {
  const waiting = new Map(
    tablebases.map((tablebase) => [tablebase, dependenciesOf(tablebase).map(nameOf)]),
  );
  const unsolved = new Set(tablebases.map(nameOf));
  const running = new Map<Worker, Promise<void>>();
  while (unsolved.size > 0) {
    for (const [tablebase, dependencies] of waiting) {
      const idle = workers.find((worker) => !running.has(worker));
      if (!idle) break;
      if (dependencies.some((name) => unsolved.has(name))) continue;
      waiting.delete(tablebase);
      const solved = solve(tablebase, idle).then(() => {
        unsolved.delete(nameOf(tablebase));
        running.delete(idle);
      });
      running.set(idle, solved);
    }
    await Promise.race(running.values());
  }
}

function sum(tablebases: Tablebase[], size: (tablebase: Tablebase) => number): number {
  return tablebases.reduce((all, tablebase) => all + size(tablebase), 0);
}

function describeSize(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
