import { useEffect, useState } from 'preact/hooks';

/** It has a `value` once the promise is fulfilled, and has `failed` once that is rejected. */
export interface Loaded<Value> {
  value?: Value;
  failed?: boolean;
  error?: unknown;
}

/** The answer of `load`, which is called when it is `wanted`. So a module stays out of the first load. */
export function useLoaded<Value>(load: () => Promise<Value>, wanted = true): Loaded<Value> {
  const [result, setResult] = useState<Loaded<Value>>({});
  useEffect(() => {
    if (!wanted) return;
    load().then(
      (value) => setResult({ value }),
      (error: unknown) => setResult({ failed: true, error }),
    );
  }, [wanted]);
  return result;
}
