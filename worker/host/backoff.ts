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
