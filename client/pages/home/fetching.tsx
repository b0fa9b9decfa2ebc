import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { retryDelayMs } from '../../transport/backoff';
import { text } from '../../ui/text';

const INTERVAL_MS = 15_000;
/**
 * Polling stops after this many, until the page is hidden and shown again, so that a forgotten tab
 * does not use up a free plan's requests.
 */
const MAX_POLLS = 40;

interface Fetched<Value> {
  value?: Value;
  /** Whether the latest attempt failed. An earlier value stays in place. */
  failed?: boolean;
}

/**
 * The latest answer of `load`, which is asked again while the page is in view: less often while it
 * fails, and at once when `attempt` changes.
 */
export function usePolled<Value>(load: () => Promise<Value>, attempt: number): Fetched<Value> {
  const [result, setResult] = useState<Fetched<Value>>({});
  useEffect(() => {
    let polls = 0;
    let failures = 0;
    let isLoading = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stopped = new AbortController();
    const { signal } = stopped;

    async function poll(): Promise<void> {
      clearTimeout(timer);
      if (isLoading || document.hidden || polls++ >= MAX_POLLS) return;
      isLoading = true;
      const fetched = await load().then(
        (value) => ({ value, failed: false }),
        () => ({ failed: true }),
      );
      isLoading = false;
      if (signal.aborted) return;
      setResult((last) => ({ ...last, ...fetched }));
      failures = fetched.failed ? failures + 1 : 0;
      timer = setTimeout(poll, failures ? retryDelayMs(failures, INTERVAL_MS) : INTERVAL_MS);
    }
    function restart(): void {
      polls = 0;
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

/** A module that stays out of the home page's first load, and is fetched once it is `wanted`. */
export function useImported<Module>(wanted: boolean, load: () => Promise<Module>): Fetched<Module> {
  const [result, setResult] = useState<Fetched<Module>>({});
  useEffect(() => {
    if (!wanted) return;
    load().then(
      (value) => setResult({ value }),
      () => setResult({ failed: true }),
    );
  }, [wanted]);
  return result;
}

/** Stands in for a part of the page whose module could not be fetched. */
export function NotLoaded(): VNode {
  return (
    <p class="error" role="alert">
      {text().notLoadedWhy}
    </p>
  );
}
