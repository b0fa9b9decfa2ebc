import type { VNode } from 'preact';
import { Notice } from './Page';
import { text } from './text';
import { useLoaded } from './use-loaded';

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
  const result = useLoaded(load);
  if (result.failed) return failed(result.error);
  if ('value' in result) return children(result.value as Value);
  return <div class="spinner" role="status" aria-label={text().loading} />;
}
