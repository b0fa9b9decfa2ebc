import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Notice } from './Page';
import { text } from './text';

interface AwaitProps<Value> {
  /** Called once. Give the element a `key` to load something else. */
  load: () => Promise<Value>;
  failed?: (error: unknown) => VNode;
  children: (value: Value) => VNode;
}

function notLoaded(): VNode {
  return <Notice title={text().notLoaded} detail={text().notLoadedWhy} offerReload />;
}

/** Shows a spinner until a promise settles, then its value or its failure. */
export function Await<Value>({ load, failed = notLoaded, children }: AwaitProps<Value>): VNode {
  const [result, setResult] = useState<{ value: Value } | { error: unknown }>();
  useEffect(() => {
    load().then(
      (value) => setResult({ value }),
      (error: unknown) => setResult({ error }),
    );
  }, []);

  if (!result) return <div class="spinner" role="status" aria-label={text().loading} />;
  return 'value' in result ? children(result.value) : failed(result.error);
}
