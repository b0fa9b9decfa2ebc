/** Solves the tables that the cache lacks, several at a time. */

import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { showProgress } from '../progress';
import { DIST } from '../dist';
import { errorCode, UsageError } from '../usage';
import { fileSize, type Cache } from './cache';
import { MAX_WORDS } from './retrograde/memory';
import { dependenciesOf, nameOf, withDependencies, wordsOf, type Table } from './retrograde/table';
import { memoryFor } from './retrograde/workspace';
import type { ThreadSettings } from './solver.worker';

/** For the rows of all threads together. With what else they hold, the command stays within 16 GB. */
const MEMORY_BYTES = 10e9;
/** A run that saves less than this is over in a moment, and shows no progress. */
const SILENT_BYTES = 5e6;

/** The tables would not fit the memory or the disk. */
export class TooLarge extends UsageError {}

export async function solveTables(wanted: Table[], cache: Cache, threads: number): Promise<void> {
  const needed = withDependencies(wanted);
  const missing = needed.filter((table) => !cache.has(table));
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
    const tables = `${missing.length} of ${needed.length} tables`;
    console.error(`Solving ${tables}, ${describeSize(bytes)}, into ${cache.folder}`);
  }
  const advance = isLong ? startProgress(sum(missing, wordsOf)) : undefined;

  const workerData: ThreadSettings = { folder: cache.folder, words };
  const workers = Array.from(
    { length: Math.min(isLong ? threads : 1, Math.floor(MEMORY_BYTES / (8 * words))) },
    () => new Worker(join(DIST, 'command/solver.worker.js'), { workerData }),
  );
  try {
    await inOrder(missing, workers, async (table, worker) => {
      worker.postMessage(table);
      await once(worker, 'message');
      advance?.(wordsOf(table));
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

/** Shows a bar in percent, and returns a function that adds to the work done. */
function startProgress(total: number): (work: number) => void {
  const startedAt = Date.now();
  let done = 0;
  let percent = 0;
  showProgress(percent, 100);
  return (work) => {
    done += work;
    const minutesLeft = Math.ceil((((Date.now() - startedAt) / 60_000) * (total - done)) / done);
    const note = done < total ? `about ${minutesLeft} min left` : '';
    while (percent < Math.floor((100 * done) / total)) showProgress(++percent, 100, note);
  };
}

/** Gives each idle worker the first table whose dependencies are solved. */
async function inOrder(
  tables: Table[],
  workers: Worker[],
  solve: (table: Table, worker: Worker) => Promise<void>,
): Promise<void> {
  const waiting = new Map(tables.map((table) => [table, dependenciesOf(table).map(nameOf)]));
  const unsolved = new Set(tables.map(nameOf));
  const running = new Map<Worker, Promise<void>>();
  while (unsolved.size > 0) {
    for (const [table, dependencies] of waiting) {
      const idle = workers.find((worker) => !running.has(worker));
      if (!idle) break;
      if (dependencies.some((name) => unsolved.has(name))) continue;
      waiting.delete(table);
      const solved = solve(table, idle).then(() => {
        unsolved.delete(nameOf(table));
        running.delete(idle);
      });
      running.set(idle, solved);
    }
    await Promise.race(running.values());
  }
}

function sum(tables: Table[], size: (table: Table) => number): number {
  return tables.reduce((all, table) => all + size(table), 0);
}

function describeSize(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
