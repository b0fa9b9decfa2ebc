import { useEffect, useState } from 'preact/hooks';

const INTERVAL_MS = 15_000;
/**
 * Polling stops after this many, until the page is hidden and shown again, so that a forgotten tab
 * does not use up a free plan's requests.
 */
const MAX_POLLS = 40;

export interface Fetched<Value> {
  value?: Value;
  /** Whether the latest attempt failed. An earlier value stays in place. */
  failed?: boolean;
}

/** The latest answer of `load`, which is asked again while the page is in view. */
export function usePolled<Value>(load: () => Promise<Value>): Fetched<Value> {
  const [result, setResult] = useState<Fetched<Value>>({});
  useEffect(() => {
    let polls = 0;
    function poll(): void {
      if (document.hidden || polls++ >= MAX_POLLS) return;
      load().then(
        (value) => setResult({ value }),
        () => setResult((last) => ({ ...last, failed: true })),
      );
    }
    function restart(): void {
      polls = 0;
      poll();
    }
    poll();
    const timer = setInterval(poll, INTERVAL_MS);
    document.addEventListener('visibilitychange', restart);
    addEventListener('online', restart);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', restart);
      removeEventListener('online', restart);
    };
  }, [load]);
  return result;
}
