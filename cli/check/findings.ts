// Decides which findings are the same, and which are faults.

import type { Place } from '../author/places';
import type { Finding, Issue, Start } from './jobs';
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

export function isFault({ kind }: Issue): boolean {
  return kind !== 'warning' && kind !== 'guess';
}

export function placeFinding(sandbox: Sandbox, start: Start, finding: Finding): Placed {
  const { kind, id, stack, pluginPath } = finding;
  const [place] = sandbox.findPlaces(stack);
  // Some plugins from packages, such as bgio-effects, give their own state a random id.
  if (pluginPath && !place) {
    const message = `The seed does not reproduce ${pluginPath}. That is harmless unless the rules read it.`;
    return { ...finding, kind: 'warning', message, start, key: 'plugin' };
  }
  // A loop is interrupted at any of its lines, and may run out of memory or of time first.
  const key = isFatal(finding)
    ? ['fatal', id]
    : [kind, ...(place && isFault(finding) ? [place.file, place.line] : [id])];
  return { ...finding, start, place, key: key.join() };
}
