/** A thread of the solver. It solves each tablebase that it is sent, saves it, and answers. */

import { parentPort, workerData } from 'node:worker_threads';
import { Cache } from './cache';
import { createMemory } from './retrograde/memory';
import { solveTablebase } from './retrograde/solve-tablebase';
import type { Tablebase } from './retrograde/tablebase';
import { Workspace } from './retrograde/workspace';

export interface ThreadSettings {
  folder: string;
  /** The size of its memory. */
  words: number;
}

const { folder, words }: ThreadSettings = workerData;
const cache = new Cache(folder);
const memory = createMemory(words);

parentPort?.on('message', (tablebase: Tablebase) => {
  const space = new Workspace(tablebase, memory, cache);
  cache.write(space, solveTablebase(space));
  parentPort?.postMessage('done');
});
