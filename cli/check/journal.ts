// A file in which the game's process notes each call before it makes it. It shows that the process
// is still working, and it is all that remains of a match if the process hangs or dies.

import { readFileSync, writeSync } from 'node:fs';
import type { Play } from './jobs';

/** The file's descriptor in the game's process, after the three streams and the channel. */
const DESCRIPTOR = 4;

export type Entry =
  | { calling: 'setup' | 'playerView' | 'ai.enumerate' | Play }
  /** The play last called is now part of the match. */
  | { kept: true };

export function note(entry: Entry): void {
  writeSync(DESCRIPTOR, `${JSON.stringify(entry)}\n`);
}

export interface LastCall {
  /** The plays of the match so far. */
  plays: Play[];
  calling?: Extract<Entry, { calling: unknown }>['calling'];
}

export function readJournal(path: string): LastCall {
  const last: LastCall = { plays: [] };
  // What follows the last line break is empty or unfinished.
  for (const line of readFileSync(path, 'utf8').split('\n').slice(0, -1)) {
    const entry = JSON.parse(line) as Entry;
    if ('calling' in entry) last.calling = entry.calling;
    else last.plays.push(last.calling as Play);
  }
  return last;
}
