import { useEffect, useState } from 'preact/hooks';

const INTERVAL_MS = 15_000;
/** A forgotten tab must not use up a free plan's requests: it rests until it is looked at again. */
const MAX_POLLS = 40;

/** The latest answer of `load`, which is asked again while the page is in view. */
export function usePolled<Value>(load: () => Promise<Value>): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let polls = 0;
    function poll(): void {
      // Offline, the last answer stays.
      if (!document.hidden && polls++ < MAX_POLLS) load().then(setValue, () => {});
    }
    function wake(): void {
      polls = 0;
      poll();
    }
    poll();
    const timer = setInterval(poll, INTERVAL_MS);
    document.addEventListener('visibilitychange', wake);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', wake);
    };
  }, [load]);
  return value;
}
