// Decides which findings are the same, and which are faults.

import type { Place } from '../author/places';
import type { Finding, Start } from './jobs';
import type { Sandbox } from './sandbox';

/** A finding in a known match, with its place in the author's source if it has one. */
export interface Placed extends Finding {
  start: Start;
  place?: Place;
  /** The same for every finding that has the same cause. */
  key: string;
}

/** Whether the game's process had to be ended, or ended by itself. */
export function isFatal({ kind }: Finding): boolean {
  return kind === 'hang' || kind === 'crash';
}

export function placeFinding(sandbox: Sandbox, start: Start, finding: Finding): Placed {
  const [place] = sandbox.findPlaces(finding.stack);
  // Some plugins give their own state a random id, which changes nothing in the game.
  const kind = finding.inPlugin && !place ? 'warning' : finding.kind;
  const { id } = finding;
  // A loop is interrupted at any of its lines, and may run out of memory or of time first.
  const key = isFatal(finding)
    ? ['fatal', id]
    : [kind, ...(place && kind !== 'warning' ? [place.file, place.line] : [id])];
  return { ...finding, kind, start, place, key: key.join() };
}
