const FIRST_DELAY_MS = 300;
const GROWTH = 1.5;
const MAX_DELAY_MS = 60_000;

/**
 * The wait before the next try, after this many failures in a row. It is partly random, because a
 * deploy drops every socket and they should not all return at once.
 */
export function retryDelayMs(failures: number, firstDelayMs = FIRST_DELAY_MS): number {
  const longest = Math.min(firstDelayMs * GROWTH ** (failures - 1), MAX_DELAY_MS);
  return longest * (1 - Math.random() / 3);
}
