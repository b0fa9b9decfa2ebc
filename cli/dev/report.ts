// What the terminal says of the match after each save.
import type { WorkbenchState } from '../../protocol/workbench';
import { describePlace } from '../author/places';

/** Nothing if there is nothing to tell. */
export function describeReplay({ problem, match }: WorkbenchState): string | undefined {
  if (problem !== undefined || !match) return problem;
  const { steps, failure, replayed } = match;
  const differsAt = steps.findIndex(({ status }) => status === 'differs');
  const lines = differsAt < 0 ? [] : [`Step ${differsAt} is the first that differs.`];
  if (failure) {
    lines.push(`Step ${failure.stateID} fails. ${failure.message}`);
    lines.push(...failure.places.map((place) => `  at ${describePlace(place)}: ${place.code}`));
  }
  if (lines.length > 0) return lines.join('\n');
  return replayed ? `The match replays the same, up to step ${steps.length - 1}.` : undefined;
}
