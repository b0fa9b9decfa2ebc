/** A thread of the solver. It solves each table that it is sent, saves it, and answers. */

import { parentPort, workerData } from 'node:worker_threads';
import { Cache } from './cache';
import { createMemory } from './retrograde/memory';
import { solveTable } from './retrograde/solve-table';
import type { Table } from './retrograde/table';
import { Workspace } from './retrograde/workspace';

export interface ThreadSettings {
  folder: string;
  /** The size of its memory. */
  words: number;
}

const { folder, words }: ThreadSettings = workerData;
const cache = new Cache(folder);
const memory = createMemory(words);

parentPort?.on('message', (table: Table) => {
  const space = new Workspace(table, memory, cache);
  cache.write(space, solveTable(space));
  parentPort?.postMessage('done');
});
