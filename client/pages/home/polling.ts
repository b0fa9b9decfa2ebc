import { useEffect, useState } from 'preact/hooks';

const INTERVAL_MS = 15_000;
/**
 * Polling stops after this many, until the page is hidden and shown again, so that a forgotten tab
 * does not use up a free plan's requests.
 */
const MAX_POLLS = 40;

/** The latest answer of `load`, which is asked again while the page is in view. */
export function usePolled<Value>(load: () => Promise<Value>): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let polls = 0;
    function poll(): void {
      // A failed request leaves the last answer in place.
      if (!document.hidden && polls++ < MAX_POLLS) load().then(setValue, () => {});
    }
    function restart(): void {
      polls = 0;
      poll();
    }
    poll();
    const timer = setInterval(poll, INTERVAL_MS);
    document.addEventListener('visibilitychange', restart);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', restart);
    };
  }, [load]);
  return value;
}
