import type { Limits } from '../../../../protocol/limits';
import type { MatchState } from './model';

export const DAY_MS = 86_400_000;

/** When a match is to be deleted, unless something more happens in it. */
export function expiryOf(
  { header, step }: Pick<MatchState, 'header' | 'step'>,
  limits: Limits,
): number {
  if (header.deserted) return 0;
  const started = header.startedAt !== undefined || step.moved.length > 0;
  if (!started) return (header.reopenedAt ?? header.createdAt) + limits.unstartedDays * DAY_MS;
  return Math.max(header.activeAt, step.at) + limits.idleDays * DAY_MS;
}
