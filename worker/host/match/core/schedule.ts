// When a match is deleted, and when what has failed is tried again.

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

/** How long to wait before the first further try of what failed. */
export const RETRY_MS = 10_000;

const MAX_RETRY_MS = 6 * 3_600_000;

/**
 * When to try again what has been failing since `since`. It waits as long again as it has failed, so
 * the waits double without a count being kept, and a fault that lasts costs four tries a day.
 */
export function retryAt(since: number, now: number): number {
  return now + Math.min(Math.max(now - since, RETRY_MS), MAX_RETRY_MS);
}
