// A file in which the game's process notes each call before it makes it. It shows that the process
// is still working, and it is all that remains of a match if the process hangs or dies.

import { readFileSync, writeSync } from 'node:fs';
import type { Play } from './jobs';

/** The file's descriptor in the game's process, after the three streams and the channel. */
const DESCRIPTOR = 4;

type Call = 'setup' | 'playerView' | 'ai.enumerate' | Play;

/** `kept` says that the play last called is now part of the match. */
export function note(entry: Call | 'kept'): void {
  writeSync(DESCRIPTOR, `${JSON.stringify(entry)}\n`);
}

/** The plays of the match so far, and the last call. */
export function readJournal(path: string): { plays: Play[]; calling: Call } {
  const plays: Play[] = [];
  let calling: Call = 'setup';
  // What follows the last line break is empty or unfinished.
  for (const line of readFileSync(path, 'utf8').split('\n').slice(0, -1)) {
    const entry: Call | 'kept' = JSON.parse(line);
    if (entry === 'kept') plays.push(calling as Play);
    else calling = entry;
  }
  return { plays, calling };
}
