import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { GameCard } from '../../games/contract';
import { retryDelayMs } from '../../transport/backoff';
import { matchPath } from '../../ui/paths';
import { text } from '../../ui/text';
import type { Loaded } from '../../ui/use-loaded';

const INTERVAL_MS = 15_000;
/**
 * Polling stops after this long, until the page is hidden and shown again, so that a forgotten tab
 * does not use up a free plan's requests.
 */
const POLLING_MS = 600_000;

/**
 * The latest answer of `load`, which is asked again while the page is in view, and at once when
 * `attempt` changes. Each wait is as long as all before it, unless the answer `awaitsNews`. After a
 * failure, an earlier value stays in place.
 */
export function usePolled<Value>(
  load: () => Promise<Value>,
  attempt: number,
  awaitsNews?: (value: Value) => boolean,
): Loaded<Value> {
  const [result, setResult] = useState<Loaded<Value>>({});
  useEffect(() => {
    let waitedMs = 0;
    let failures = 0;
    let isLoading = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stopped = new AbortController();
    const { signal } = stopped;

    async function poll(): Promise<void> {
      clearTimeout(timer);
      if (isLoading || document.hidden || waitedMs > POLLING_MS) return;
      isLoading = true;
      const fetched: Loaded<Value> = await load().then(
        (value) => ({ value, failed: false }),
        () => ({ failed: true }),
      );
      isLoading = false;
      if (signal.aborted) return;
      setResult((last) => ({ ...last, ...fetched }));
      failures = fetched.failed ? failures + 1 : 0;
      const usualMs = fetched.value && awaitsNews?.(fetched.value) ? 0 : waitedMs;
      const waitMs = failures
        ? retryDelayMs(failures, INTERVAL_MS)
        : Math.max(usualMs, INTERVAL_MS);
      waitedMs += waitMs;
      timer = setTimeout(poll, waitMs);
    }
    function restart(): void {
      waitedMs = 0;
      void poll();
    }
    restart();
    document.addEventListener('visibilitychange', restart, { signal });
    addEventListener('online', restart, { signal });
    return () => {
      stopped.abort();
      clearTimeout(timer);
    };
  }, [load, attempt]);
  return result;
}

/** Seats this person in a match, by code that is fetched only then, and gives the match's path. */
export async function startMatch(
  way: 'inviteFriend' | 'playAnyone',
  card: GameCard,
): Promise<string> {
  const ways = await import('../../match-list/new-match');
  return matchPath(await ways[way](card));
}

/** Stands in for a part of the page whose module could not be fetched. */
export function NotLoaded(): VNode {
  return (
    <p class="error" role="alert">
      {text().notLoadedWhy}
    </p>
  );
}
